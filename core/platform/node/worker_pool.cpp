#include "core/platform/worker_pool.h"

#include <utility>

#include <fmt/format.h>
#include <unistd.h>

#include "core/platform/node/host.h"

namespace quadshot {

/// A worker thread enters its copy of the program here.
void QUADSHOT_EXPORT(runJob)(const WorkerPool* pool, std::size_t job) noexcept {
    const std::string answer = pool->work(job);
    host::answerJob(answer.data(), answer.size());
}

void WorkerPool::expectJobs() {
    host::expectJobs();
}

void WorkerPool::run(std::size_t jobs) const {
    if (jobs > 0) host::startJobs(this, sbrk(0), jobs, workers, timeout);
    for (std::size_t ended = 0; ended < jobs; ++ended) {
        std::size_t job = 0;
        host::Outcome outcome{};
        std::string bytes = host::reply(host::nextOutcome(&job, &outcome));
        switch (outcome) {
            case host::Outcome::Answer: onAnswer(job, std::move(bytes)); break;
            case host::Outcome::Timeout:
                onLoss(job, fmt::format("timed out after {} s; --timeout allows longer", timeout));
                break;
            case host::Outcome::Crash: onLoss(job, "its thread crashed: " + bytes); break;
        }
    }
}

}  // namespace quadshot
