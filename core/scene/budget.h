#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/base/diagnostics.h"

namespace quadshot {

/// Frame numbers, rising and without repeats.
using FrameNumbers = std::vector<int>;

/// The most that a scene, or a subtree of it, may cost.
struct Budget {
    struct Cap {
        double max = 0;
        SourceLocation writtenAt{};
    };
    /// By statistic, such as "drawCalls" or "breaks.texture".
    std::map<std::string, Cap> caps;
    std::optional<FrameNumbers> frames;

    /// Takes from `defaults` what this leaves open.
    void fillFrom(const Budget& defaults) {
        caps.insert(defaults.caps.begin(), defaults.caps.end());
        if (!frames) frames = defaults.frames;
    }
};

}  // namespace quadshot
