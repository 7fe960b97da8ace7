#pragma once

#include <future>

#include "core/platform/cpu.h"

namespace quadshot {

/// On another thread if there is another core, and else when its result is asked for. WebAssembly has no threads,
/// and there libc++'s own fallback waits for ever.
template <typename Job>
auto inBackground(Job job) {
    return std::async(usableCores() > 1 ? std::launch::async : std::launch::deferred, std::move(job));
}

}  // namespace quadshot
