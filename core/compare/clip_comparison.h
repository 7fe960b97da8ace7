#pragma once

#include <optional>
#include <string>

#include "core/check/results.h"
#include "core/check/suite.h"
#include "core/compare/frame_comparison.h"
#include "core/compare/renames.h"

namespace quadshot {

struct ClipOptions {
    /// The frames from 0 up to and including this one are compared.
    int lastFrame = 0;
    GoldenSettings tolerance{};
    bool takesShortCuts = true;
    bool makesFilm = true;
    ChooseBackend backendFor{};
};

/// This says how two versions of a scene differ while their clips play.
struct ClipDifferences {
    /// It names the frames that differ.
    std::string line{};
    /// These are of the frame that differs most.
    Pictures pictures{};
    /// It is about the first frame whose pixels differ by more than the tolerance.
    std::optional<Finding> beyondTolerance{};
    std::optional<Film> film{};
    /// It has the frames that the line leaves out.
    FoldedLines folded{};
};

/// Paints each frame of both versions. It gives nothing if all are the same.
std::optional<ClipDifferences> compareClips(const Case& before, const Case& now, Versions& versions,
                                            const ClipOptions& options);

}  // namespace quadshot
