#pragma once

#include <string_view>
#include <vector>

namespace quadshot {

struct EmbeddedScript {
    /// The path starts at core/record, as in "driver/main.js".
    std::string_view path;
    std::string_view text;
};

/// Gives each script of core/record/driver and core/record/page, in the order of their paths.
std::vector<EmbeddedScript> embeddedScripts();

}  // namespace quadshot
