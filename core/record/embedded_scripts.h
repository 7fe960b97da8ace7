#pragma once

#include <string_view>
#include <vector>

namespace quadshot {

struct EmbeddedScript {
    /// From core/record, such as "driver/main.js".
    std::string_view path;
    std::string_view text;
};

/// Each script of core/record/driver and core/record/page, in the order of their paths.
std::vector<EmbeddedScript> embeddedScripts();

}  // namespace quadshot
