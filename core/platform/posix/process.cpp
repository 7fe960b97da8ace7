#include "core/platform/process.h"

#include <csignal>

#include <malloc.h>

namespace quadshot {

void ignoreWriteSignals() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void tuneHeap() {
    // Huge pages are not asked for: they are slower where a VM has to fetch them.
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 256 * megabyte);
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_TOP_PAD, 4 * megabyte);
}

}  // namespace quadshot
