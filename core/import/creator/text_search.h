#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace quadshot::creator {

/// Calls `callback` with the text under each key of this name. It needs no valid JSON, so it finds those of a damaged
/// file too.
template <typename Callback>
void forEachValueOf(std::string_view name, std::string_view text, Callback callback) {
    // The opening quote is left out of the search, as it would stop at every string.
    const std::string key = std::string(name) + '"';
    for (std::size_t at = text.find(key, 1); at != std::string_view::npos; at = text.find(key, at + 1)) {
        if (text[at - 1] != '"') continue;
        const std::size_t start = std::min(text.find('"', at + key.size()), text.size() - 1) + 1;
        callback(text.substr(start, text.find('"', start) - start));
    }
}

}  // namespace quadshot::creator
