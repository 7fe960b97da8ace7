#pragma once

#include "core/import/creator/clip_builder.h"

namespace quadshot::creator3 {

/// Reads an .anim, in the form of any version from 3.0 on. Throws if that is no clip.
ui::ClipAsset readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame);

}  // namespace quadshot::creator3
