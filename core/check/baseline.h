#pragma once

#include <array>
#include <map>

#include "core/base/allowance.h"

namespace quadshot {

/// A baseline file: what each scene cost when it was last updated, and how far that may rise.
struct Baseline {
    /// Every entry records these, whether or not they are checked.
    static constexpr std::array<std::string_view, 4> recorded{"drawCalls", "vertices", "textures", "textureBytes"};
    using Measures = std::vector<std::pair<std::string, Allowance>>;

    /// With the measures that a new file has.
    Baseline();
    explicit Baseline(const Source& source);

    /// Refuses to give a text that could not be read again.
    std::string text(const std::string& file) const;

    /// The statistics that may not rise, each with its slack.
    Measures measures;
    /// Version 0.1.0 did not name them, and held all that it recorded with no slack.
    bool namesMeasures = true;
    /// By portable name.
    std::map<std::string, Json> entries;
};

}  // namespace quadshot
