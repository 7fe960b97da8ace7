#pragma once

#include <string>

namespace quadshot {

/// The cores that this process may use, which in a container are not all that the machine has.
/// WebAssembly has no threads, so there it is 1.
unsigned usableCores();
/// The cores for a WorkerPool, whose workers share no memory.
unsigned usableWorkers();

/// The architecture, and the features that change a software rasteriser's pixels: "x86-64 sse4.1 avx2 fma".
std::string cpuFeatures();

}  // namespace quadshot
