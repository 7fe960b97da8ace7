#pragma once

#include "core/render/backend_registry.h"

namespace quadshot::cpu {

/// --backend cpu. It takes the widest vectors and all the cores, unless QUADSHOT_CPU_LANES or QUADSHOT_CPU_THREADS
/// asks for others.
BackendEntry backendEntry(CoreUse cores);

}  // namespace quadshot::cpu
