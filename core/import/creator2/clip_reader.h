#pragma once

#include "core/import/creator/clip_builder.h"

namespace quadshot::creator2 {

/// Reads an .anim. Throws if that is no clip.
ui::ClipAsset readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame);

}  // namespace quadshot::creator2
