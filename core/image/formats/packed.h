#pragma once

#include <istream>
#include <string>
#include <string_view>

namespace quadshot::formats {

/// Whether the file is an image inside gzip, or inside the CCZ wrapper of Cocos2d-x, as in `.pvr.ccz`.
bool isPacked(std::string_view start);

/// The file inside a packed one, or its first `maxBytes` bytes. No more than that is inflated.
std::string unpack(std::istream& stream, std::size_t maxBytes);

}  // namespace quadshot::formats
