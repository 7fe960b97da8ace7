#pragma once

#include "core/base/json.h"
#include "core/scene/scene_description.h"

namespace quadshot {

/// What a golden keeps of the fonts that its scene was painted with.
Json recordFonts(const SceneDescription& scene);

/// Lines that name the fonts which only the record has, or only the scene. None if there is no record.
std::vector<std::string> describeFontChanges(const Json& record, const SceneDescription& scene);

}  // namespace quadshot
