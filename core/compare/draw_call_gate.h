#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "core/base/allowance.h"
#include "core/check/suite.h"
#include "core/compare/renames.h"

namespace quadshot {

struct GateOptions {
    /// A rise of up to this many draw calls passes.
    Allowance slack{};
    bool takesShortCuts = true;
};

/// This says how the draw calls of a case have changed, in any frame and with any hidden panel shown.
struct DrawCallChanges {
    /// These are of the most expensive frame, with no hidden panel shown.
    std::size_t before = 0;
    std::size_t now = 0;
    /// These are the rises that neither a budget nor the slack allows.
    std::vector<Finding> rises{};
    /// These are the rises that pass, and the changes that the pictures do not show.
    std::vector<std::string> lines{};
    /// This is the frame by which the clips of both versions have played once. It is 0 if none was played.
    int lastClipFrame = 0;
};

/// Counts both versions, each with its own settings. It paints nothing.
DrawCallChanges judgeDrawCalls(const Case& before, const Case& now, Versions& versions, const GateOptions& options);

/// Counts both versions with the earlier settings, so that a change to quadshot.json hides no rise.
std::vector<Finding> findRisesWithEarlierSettings(const Case& before, const Case& now, Versions& versions,
                                                  const GateOptions& options);

}  // namespace quadshot
