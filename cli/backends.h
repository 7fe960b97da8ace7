#pragma once

#include "core/render/backend_chooser.h"

namespace quadshot::cli {

/// The back ends that this build has. Call it before any other thread starts.
BackendRegistry availableBackends(CoreUse cores);

}  // namespace quadshot::cli
