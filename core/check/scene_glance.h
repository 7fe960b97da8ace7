#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// What a suite has to know from a scene's file before any scene runs.
struct SceneGlance {
    bool isScene = true;
    FrameNumbers goldenFrames{};
    /// Empty unless the settings ask for a case for each.
    std::vector<std::string> hiddenPaths{};
};

struct GlanceRequest {
    Path file;
    const Settings& flags;
    /// If not, it is a scene whatever it looks like.
    bool wasSearchedFor = false;
    /// In seconds.
    std::optional<double> timeLimit{};
};

/// Throws an InputError if the file cannot be read, or not in time.
SceneGlance glanceAt(const GlanceRequest& request, Loader& loader);

}  // namespace quadshot
