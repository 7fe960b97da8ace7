#pragma once

#include "core/import/importer.h"

namespace quadshot::creator3 {

/// The .scene and .prefab files of Cocos Creator 3.0 to 3.8.
const Importer& importer();

}  // namespace quadshot::creator3
