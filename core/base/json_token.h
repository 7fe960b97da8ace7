#pragma once

#include <cstddef>
#include <string_view>

namespace quadshot {

/// The offset just past the token or comment that starts at `start`.
std::size_t endOfJsonToken(std::string_view text, std::size_t start);

}  // namespace quadshot
