#pragma once

#include "core/import/studio/record.h"
#include "core/import/studio/saved_file.h"

namespace quadshot::studio {

/// This is the value of a BlendFunc key that has no valid factors, and so changes nothing.
constexpr glm::dvec4 noBlendFunc(-1);

SavedTimeline readTimeline(const Record& root, Diagnostics& diagnostics);

}  // namespace quadshot::studio
