#pragma once

#include <vector>

#include "core/render/backend_registry.h"

namespace quadshot::gl {

/// Software EGL, OSMesa and a GPU's EGL.
std::vector<BackendEntry> backends();

}  // namespace quadshot::gl
