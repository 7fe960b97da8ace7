#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/base/source.h"

namespace quadshot {

/// A token is a key or a value. Its first byte tells its kind.
struct JsonToken {
    std::uint32_t offset;
    /// An array or an object counts its values, and any other token counts its bytes.
    std::uint32_t size;
    TextPosition position;
};

struct ScannedJson {
    std::vector<JsonToken> tokens;
    /// These are the offset and the text of each string that has an escape, in order.
    std::vector<std::pair<std::uint32_t, std::string>> unescaped;
};

/// Checks the text and its limits, so that a tree can then be built with no check and with each part at its final size.
/// It blanks out trailing commas.
ScannedJson scanJson(Source& source);

}  // namespace quadshot
