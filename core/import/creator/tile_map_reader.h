#pragma once

#include "core/import/creator/shared_components.h"

namespace quadshot::creator {

void readShared(const ComponentSource& in, ui::TiledMap& tiledMap);

}  // namespace quadshot::creator
