#pragma once

#include "core/scene/scene_assets.h"

namespace quadshot {

/// A BMFont with the metrics that Cocos2d-x's Label gives it. Creator's labels take the file's own.
PagedFont cocos2dxBitmapFont(const Path& file, SceneAssets& assets);

}  // namespace quadshot
