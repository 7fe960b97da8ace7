#pragma once

#include "core/check/golden_files.h"
#include "core/render/backend_chooser.h"

namespace quadshot {

struct GoldenOptions {
    bool update = false;
    /// From --tolerance and --max-pixels, for scenes that do not set their own.
    GoldenSettings defaults{};
    /// The command that accepts a change.
    std::string accept{};
};

/// Compares each of the case's frames with its golden, or with `update` rewrites those that fail.
void testAgainstGoldens(LoadedScene& scene, const Case& which, const GoldenFiles& files, BackendChooser& backends,
                        const GoldenOptions& options, CaseResult& result);

/// "12 pixels differ, by up to 3 levels, in [x, y, width, height]".
std::string describe(const ImageDifference& difference, const Tolerance& tolerance);

}  // namespace quadshot
