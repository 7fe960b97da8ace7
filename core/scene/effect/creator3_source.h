#pragma once

#include <string>
#include <utility>

#include "core/assets/asset_store.h"
#include "core/scene/effect/effect_file.h"

namespace quadshot {

/// Does to a pass's text what Creator 3's editor does, and gives its vertex and fragment stages in GLSL ES 3.00.
/// `defines` are the material's. A compiler's messages then have the lines of the .effect file.
std::pair<Source, Source> creator3Stages(const EffectFile& effect, const EffectFile::Pass& pass, const Defines& defines,
                                         const AssetStore& store);

}  // namespace quadshot
