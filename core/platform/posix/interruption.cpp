#include "core/platform/interruption.h"

#include <atomic>

#include <sys/wait.h>
#include <unistd.h>

namespace quadshot {
namespace {

// A signal handler takes no argument of ours, so these two cannot be members.
std::list<Leftover::Entry> leftovers;  // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)
std::atomic_flag leftoversAreInUse;    // NOLINT(cppcoreguidelines-avoid-non-const-global-variables)

void lockLeftovers() {
    while (leftoversAreInUse.test_and_set()) {
    }
}

void cleanUpAndEnd(int signal) {
    lockLeftovers();  // for good, so that no other thread makes a file after this
    for (const Leftover::Entry& entry : leftovers) {
        if (entry.owner != getpid()) continue;
        if (entry.worker > 0) stopWorker(entry.worker);
        if (!entry.file.empty()) unlink(entry.file.c_str());
    }
    // A shell stops its script only if the process died of the signal itself.
    std::signal(signal, SIG_DFL);
    sigset_t own;
    sigemptyset(&own);
    sigaddset(&own, signal);
    pthread_sigmask(SIG_UNBLOCK, &own, nullptr);
    std::raise(signal);
    // The first process of a container does not die of its own signal.
    constexpr int shellCodeOfSignals = 128;
    _exit(shellCodeOfSignals + signal);
}

}  // namespace

void cleanUpWhenInterrupted() {
    struct sigaction action {};
    action.sa_handler = cleanUpAndEnd;
    sigfillset(&action.sa_mask);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        if (inherited.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);  // nohup keeps its meaning
    }
    sigaction(workerStopSignal, &action, nullptr);
    sigset_t stop;
    sigemptyset(&stop);
    sigaddset(&stop, workerStopSignal);
    pthread_sigmask(SIG_UNBLOCK, &stop, nullptr);
}

int stopWorker(int process) {
    kill(process, workerStopSignal);
    kill(process, SIGCONT);  // one that is suspended would never see it
    int status = 0;
    waitpid(process, &status, 0);
    return status;
}

Uninterrupted::Uninterrupted() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &blockedBefore_);
    lockLeftovers();
}

Uninterrupted::~Uninterrupted() {
    leftoversAreInUse.clear();
    pthread_sigmask(SIG_SETMASK, &blockedBefore_, nullptr);
}

Leftover::Leftover(Entry entry) : own_{std::move(entry)}, entry_(own_.begin()) {
    entry_->owner = getpid();
    const Uninterrupted guard;
    leftovers.splice(leftovers.end(), own_);
}

Leftover::~Leftover() {
    const Uninterrupted guard;
    own_.splice(own_.end(), leftovers, entry_);
}

}  // namespace quadshot
