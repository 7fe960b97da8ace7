#pragma once

#include <map>

#include "core/analysis/advice.h"
#include "core/analysis/explanation.h"
#include "core/report/frame_steps.h"

namespace quadshot {

/// This holds what `explain` has found out about the scene's current frame.
struct FrameFindings {
    std::span<const DrawInfo> draws;
    std::span<const Advice> advice{};
    std::span<const Diagnostic> warnings;
    /// It is as in the JSON of `explain`, and null without --against.
    Json against;
    /// It has the form that commandForAdvice() takes.
    std::string fixCommand{};
};

struct FramePictures {
    FrameSteps frame;
    /// These are in the order of their first use.
    Json textures{};
    std::map<const Texture*, std::size_t> indexOfTexture{};
};

FramePictures paintForDebugger(const DrawList& list, Backend& backend);

/// Writes a page that steps through the current frame's draws. `files` has the engine's picture of a recording.
std::string writeFrameDebugger(const LoadedScene& scene, const FrameFindings& findings, FramePictures painted,
                               Backend& backend, const FileSystem& files);

}  // namespace quadshot
