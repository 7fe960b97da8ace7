#pragma once

#include "core/import/creator/shared_components.h"

namespace quadshot::creator {

/// Call it after the material has been read, as a plist has blend factors of its own.
void readShared(const ComponentSource& in, ui::ParticleSystem& particles);

}  // namespace quadshot::creator
