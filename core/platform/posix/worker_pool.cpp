#include "core/platform/worker_pool.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <list>
#include <optional>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/diagnostics.h"
#include "core/base/stopwatch.h"
#include "core/platform/interruption.h"

namespace quadshot {
namespace {

bool sendAll(int socket, const void* data, std::size_t size) {
    return send(socket, data, size, MSG_NOSIGNAL) == static_cast<ssize_t>(size);
}

bool receiveAll(int socket, void* data, std::size_t size) {
    return recv(socket, data, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

/// A worker is a process that is sent a job's number, and answers with a length and that many bytes.
class Worker {
public:
    explicit Worker(const std::function<std::string(std::size_t)>& work) {
        std::array<int, 2> ends{};
        const pid_t parent = getpid();
        if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0 || (process_ = fork()) < 0)
            throw EnvironmentError(fmt::format("cannot start a worker: {}", std::strerror(errno)));
        socket_ = ends[process_ == 0 ? 1 : 0];
        close(ends[process_ == 0 ? 0 : 1]);
        if (process_ != 0) {
            leftover_.emplace(Leftover::Entry{.worker = process_});
            return;
        }
        prctl(PR_SET_PDEATHSIG, workerStopSignal);
        if (getppid() == parent) serve(work);
        _exit(0);
    }

    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    ~Worker() {
        stop();
        close(socket_);
    }

    int socket() const { return socket_; }
    std::size_t job() const { return job_; }
    double secondsOnJob() const { return sinceStart_.seconds(); }

    void start(std::size_t job) {
        job_ = job;
        sinceStart_.lap();
        sendAll(socket_, &job, sizeof job);  // If it has died, answer() finds that out.
    }

    /// Gives nothing if the worker has died.
    std::optional<std::string> answer() const {
        std::size_t size = 0;
        if (!receiveAll(socket_, &size, sizeof size)) return std::nullopt;
        std::string bytes(size, '\0');
        return receiveAll(socket_, bytes.data(), size) ? std::optional(std::move(bytes)) : std::nullopt;
    }

    /// Returns how it ended.
    std::string stop() {
        if (process_ <= 0) return {};
        const int status = stopWorker(std::exchange(process_, -1));
        leftover_.reset();
        return WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : fmt::format("exit code {}", WEXITSTATUS(status));
    }

private:
    /// An exception must not unwind into the parent's code, of which this process has a copy.
    void serve(const std::function<std::string(std::size_t)>& work) const noexcept {
        for (std::size_t job = 0; receiveAll(socket_, &job, sizeof job);) {
            const std::string bytes = work(job);
            const std::size_t size = bytes.size();
            if (!sendAll(socket_, &size, sizeof size) || !sendAll(socket_, bytes.data(), size)) return;
        }
    }

    pid_t process_ = -1;
    std::optional<Leftover> leftover_;
    int socket_ = -1;
    std::size_t job_ = 0;
    Stopwatch sinceStart_;
};

}  // namespace

void WorkerPool::expectJobs() {}

void WorkerPool::run(std::size_t jobs) const {
    constexpr int pollMilliseconds = 50;
    std::list<Worker> busy;
    for (std::size_t next = 0; next < jobs || !busy.empty();) {
        while (next < jobs && busy.size() < workers) busy.emplace_back(work).start(next++);
        std::vector<pollfd> sockets;
        for (const Worker& worker : busy) sockets.push_back({worker.socket(), POLLIN, 0});
        poll(sockets.data(), sockets.size(), pollMilliseconds);

        auto socket = sockets.begin();
        busy.remove_if([&](Worker& worker) {
            const std::size_t job = worker.job();
            if ((socket++)->revents == 0) {
                if (worker.secondsOnJob() < timeout) return false;
                onLoss(job, fmt::format("timed out after {} s; --timeout allows longer", timeout));
                return true;
            }
            std::optional<std::string> answer = worker.answer();
            const bool goesOn = answer && next < jobs;
            if (goesOn) worker.start(next++);
            if (answer) {
                onAnswer(job, std::move(*answer));
            } else {
                onLoss(job, "its process crashed: " + worker.stop());
            }
            return !goesOn;
        });
    }
}

}  // namespace quadshot
