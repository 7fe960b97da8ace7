#pragma once

#include "core/import/importer.h"

namespace quadshot::studio {

/// Cocos Studio's .csb and .csd, as Cocos2d-x 3.17.2 loads them.
const Importer& importer();

}  // namespace quadshot::studio
