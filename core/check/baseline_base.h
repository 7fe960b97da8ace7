#pragma once

#include <optional>

#include "core/check/baseline.h"
#include "core/check/suite.h"

namespace quadshot {

/// Gives the folder that entries are named from, for the scenes that no quadshot.json gives one. If the baseline does
/// not say, it is the folder in which the entries name real scenes, or nothing if no scene needs one.
std::optional<Path> findBaseFolder(const Baseline& baseline, const Path& baselineFile, const Suite& suite,
                                   const Loader& loader);

/// Gives the name of a case's entry, if entries are named from `base`.
std::string entryNameOf(const Case& which, const Path& base);

/// Tells whether there is a file that an entry of this name would stand for. The baseline itself is none.
bool namesFile(const std::string& entryName, const Path& base, const Path& baselineFile, const Loader& loader);

}  // namespace quadshot
