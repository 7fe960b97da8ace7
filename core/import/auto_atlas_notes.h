#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// If the settings leave auto atlases open, says what the count would be with them. If they are on, says where it is
/// an estimate.
void noteAutoAtlases(const LoadedScene& scene);

}  // namespace quadshot
