#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "core/base/allowance.h"

namespace quadshot {

/// This is a baseline file: what each scene cost when it was last updated, and how far that may rise.
struct Baseline {
    /// Every entry records these, whether or not they are checked.
    static constexpr std::array<std::string_view, 4> recorded{"drawCalls", "vertices", "textures", "textureBytes"};
    /// An entry with this key may lack some of those, and may have come to draw nothing.
    static constexpr std::string_view onlyRisesKey = "onlyRises";
    static constexpr std::string_view fromWorkingFolderKey = "namedFromWorkingFolder";
    using Measures = std::vector<std::pair<std::string, Allowance>>;

    /// Starts with the measures that a new file has.
    Baseline();
    explicit Baseline(const Source& source);

    /// Refuses to give a text that could not be read again.
    std::string text(const std::string& file) const;

    /// These are the statistics that may not rise, each with its slack.
    Measures measures;
    /// This is the folder that scenes with no quadshot.json are named from, relative to the file's own.
    std::optional<std::string> base;
    /// With no `base`, this says whether the working folder is the most likely one.
    bool isNamedFromWorkingFolder = false;
    /// The key is the entry's portable name.
    std::map<std::string, Json> entries;
};

}  // namespace quadshot
