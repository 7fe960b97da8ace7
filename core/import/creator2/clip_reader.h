#pragma once

#include <functional>

#include "core/base/json.h"
#include "core/ui/clip.h"

namespace quadshot::creator2 {

using FindFrame = std::function<ui::AssetRef<ui::FrameAsset>(const Json& reference)>;

/// From the contents of an .anim. Throws if that is no clip.
ui::ClipAsset readClip(const Json& saved, const Path& file, const FindFrame& findFrame);

}  // namespace quadshot::creator2
