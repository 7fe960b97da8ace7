#pragma once

#include "core/import/creator2/project.h"

namespace quadshot::creator2 {

/// The design resolution that most scenes of the project have. The project's own setting is only what a new scene
/// starts with, and is often left as it was; it decides a tie, and stands in if there is no scene.
ui::DesignResolution findUsualDesign(const Project& project, AssetStore& store);

}  // namespace quadshot::creator2
