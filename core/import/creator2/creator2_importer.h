#pragma once

#include "core/import/importer.h"

namespace quadshot::creator2 {

/// The .fire and .prefab files of Cocos Creator 1.x and 2.x.
const Importer& importer();

}  // namespace quadshot::creator2
