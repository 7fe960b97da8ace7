#include "core/platform/cpu.h"

#include <sched.h>

namespace quadshot {

unsigned usableCores() {
    cpu_set_t allowed{};
    const bool isKnown = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
    return isKnown ? static_cast<unsigned>(CPU_COUNT(&allowed)) : 1;
}

unsigned usableWorkers() {
    return usableCores();
}

std::string cpuFeatures() {
#if defined(__x86_64__)
    std::string features = "x86-64";
    if (__builtin_cpu_supports("sse4.1")) features += " sse4.1";
    if (__builtin_cpu_supports("avx2")) features += " avx2";
    if (__builtin_cpu_supports("fma")) features += " fma";
    return features;
#elif defined(__aarch64__)
    return "arm64";
#else
    return "unknown CPU";
#endif
}

}  // namespace quadshot
