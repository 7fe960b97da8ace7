#pragma once

#include <csignal>
#include <list>

#include "core/base/source.h"

namespace quadshot {

/// Makes Ctrl-C, SIGTERM and SIGHUP clear away each Leftover before they end the process. Forked processes inherit it.
void cleanUpWhenInterrupted();

/// Ends a worker in the same way, even where the user has SIGTERM ignored.
constexpr int workerStopSignal = SIGUSR1;
/// Waits until it has cleaned up and ended, and returns its status.
int stopWorker(int process);

/// While this lives, an interruption waits. Allocate no memory meanwhile: the waiting thread may hold the heap's lock.
class Uninterrupted {
public:
    Uninterrupted();
    Uninterrupted(const Uninterrupted&) = delete;
    Uninterrupted& operator=(const Uninterrupted&) = delete;
    ~Uninterrupted();

private:
    sigset_t blockedBefore_{};
};

/// A temporary file to remove, or a worker to stop, if this process is interrupted while the object lives.
class Leftover {
public:
    struct Entry {
        Path file{};
        int worker = 0;
        /// A forked process has a copy of its parent's entries, which it must leave alone.
        int owner = 0;
    };

    explicit Leftover(Entry entry);
    Leftover(const Leftover&) = delete;
    Leftover& operator=(const Leftover&) = delete;
    ~Leftover();

private:
    /// Holds the entry while no list of the whole process does.
    std::list<Entry> own_;
    std::list<Entry>::iterator entry_;
};

}  // namespace quadshot
