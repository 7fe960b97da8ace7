#pragma once

#include <memory>

#include "core/import/studio/lowering.h"

namespace quadshot::studio {

/// Ends the lowering of a document that is laid out. A game starts a file's timeline in code, so the description has
/// a timeline only if frames are asked for.
SceneDescription lowerWithTimeline(const std::shared_ptr<ui::Document>& document, std::unique_ptr<Lowering> lowering,
                                   const Settings& settings);

}  // namespace quadshot::studio
