#pragma once

#include "core/check/golden_files.h"

namespace quadshot {

/// Makes the frames of one scene.
struct Easel {
    std::function<std::shared_ptr<const Image>(const DrawList&)> paint;
    /// The driver and the CPU features behind it.
    std::string renderer;
};

struct GoldenOptions {
    bool update = false;
    /// From --tolerance and --max-pixels, for scenes that do not set their own.
    GoldenSettings defaults{};
    /// The command that accepts a change.
    std::string accept{};
};

/// Holds each of the case's frames against its golden, or with `update` rewrites those that fail.
void testAgainstGoldens(LoadedScene& scene, const Case& which, const GoldenFiles& files, const Easel& easel,
                        const GoldenOptions& options, CaseResult& result);

/// "12 pixels differ, by up to 3 levels, in [x, y, width, height]".
std::string describe(const ImageDifference& difference, const Tolerance& tolerance);

}  // namespace quadshot
