#pragma once

#include "core/analysis/advice.h"
#include "core/analysis/explanation.h"

namespace quadshot {

/// What `explain` has found out about the scene's current frame.
struct FrameFindings {
    std::span<const DrawInfo> draws;
    std::span<const Advice> advice{};
    std::span<const Diagnostic> warnings;
    /// As in the JSON of `explain`. Null without --against.
    Json against;
    /// As commandForAdvice() takes it.
    std::string fixCommand{};
};

/// A page that steps through the current frame's draws. `files` has the engine's picture of a recording.
std::string writeFrameDebugger(const LoadedScene& scene, const FrameFindings& findings, Backend& backend,
                               const FileSystem& files);

}  // namespace quadshot
