#pragma once

#include "core/analysis/explanation.h"

namespace quadshot {

/// Gives the current frame's statistics, with its "size", its count of "skipped" nodes and its most expensive
/// "subtrees". A recording also has "isRecording".
Json summarizeCost(const LoadedScene& scene, const Statistics& statistics);

/// Gives the same, with its "draws" and the "repeats" among them.
Json breakDownCost(const LoadedScene& scene, const Statistics& statistics);

/// Gives the "first", "period" and "times" of each DrawRun that comes more than once.
Json describeRepeats(std::span<const DrawInfo> draws);

}  // namespace quadshot
