#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace quadshot::creator {

/// Calls `callback` with the text under each key of this name. It needs no valid JSON, so it finds those of a damaged
/// file too.
template <typename Callback>
void forEachValueOf(std::string_view name, std::string_view text, Callback callback) {
    // The search leaves out the opening quote and underscores, as it would stop at nearly every string.
    const std::size_t underscores = name.find_first_not_of('_');
    const std::string before = '"' + std::string(underscores, '_');
    const std::string key = std::string(name.substr(underscores)) + '"';
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        if (!text.substr(0, at).ends_with(before)) continue;
        const std::size_t start = std::min(text.find('"', at + key.size()), text.size() - 1) + 1;
        callback(text.substr(start, text.find('"', start) - start));
    }
}

}  // namespace quadshot::creator
