#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/check/results.h"
#include "core/import/loader.h"
#include "core/render/backend.h"

namespace quadshot {

/// This says how the frames of two versions of a scene differ, as far as they were drawn.
struct FrameDifferences {
    std::size_t drawCallsBefore = 0;
    std::size_t drawCalls = 0;
    /// These lines are about pixels and counts. There are none if the frames are the same.
    std::vector<std::string> lines;
    /// These show the frames that differ, or else the last frame.
    std::vector<Pictures> pictures;
    /// It is for the first frame whose pixels differ by more than the tolerance.
    std::optional<Finding> beyondTolerance;
    /// It has what the lines leave out.
    FoldedLines folded;
};

/// Gives the back end for the frame that a scene is at.
using ChooseBackend = std::function<Backend&(const LoadedScene&)>;

/// It is empty if they are the same within the tolerance.
std::string describePixels(const Image& before, const Image& now, const Tolerance& tolerance);
std::optional<Finding> findBeyondTolerance(const Image& before, const Image& now, const GoldenSettings& tolerance,
                                           int frame);

/// Names the draw calls that were added, in the frames that the two scenes are at. The message starts with `frame`.
Finding describeRise(const LoadedScene& before, const LoadedScene& now, const std::string& frame);

/// Draws both versions, frame by frame. One of them may be null.
FrameDifferences compareFrames(LoadedScene* before, LoadedScene* now, const FrameNumbers& frames,
                               const GoldenSettings& tolerance, const ChooseBackend& backendFor);

}  // namespace quadshot
