#pragma once

#include <optional>
#include <string>

#include "core/import/loader.h"

namespace quadshot {

/// This is what the engine drew when a scene was recorded, and how our frame compares with it.
struct EngineFrame {
    /// It is absent if its file is gone or damaged.
    std::optional<Image> picture;
    /// Both the count and the picture match.
    bool matches = false;
    /// It reads like "Creator 3.8.3 drew 151 draw calls too; the picture matches".
    std::string verdict{};

    /// Gives an object with the keys "verdict" and "matches".
    Json toJson() const;
};

/// `ours` is the current frame. Gives nothing unless that is the frame of a recording, drawn from the files as they
/// were then, and with no setting that changes it.
std::optional<EngineFrame> engineFrameOf(const LoadedScene& scene, const Image& ours, const FileSystem& files);

}  // namespace quadshot
