#pragma once

#include <functional>
#include <string>

namespace quadshot {

/// Jobs run in forked processes, so that one that crashes the driver or hangs takes no other with it.
/// Call it while there is one thread and no GL context.
struct WorkerPool {
    unsigned workers = 1;
    double timeout = 0;
    /// Runs in a worker, which keeps what it changes for its later jobs.
    std::function<std::string(std::size_t job)> work;
    /// These run in the calling process: one or the other for each job.
    std::function<void(std::size_t job, std::string answer)> onAnswer;
    std::function<void(std::size_t job, const std::string& cause)> onLoss;

    void run(std::size_t jobs) const;

    /// Says that a pool will run soon. Where a worker is slow to start, some then start beforehand.
    static void expectJobs();
};

}  // namespace quadshot
