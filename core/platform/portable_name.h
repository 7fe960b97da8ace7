#pragma once

#include <string>
#include <string_view>

namespace quadshot {

/// A file's name as text that is the same on every system. A byte that is not UTF-8 becomes "%XX", and a letter and
/// its accent, which macOS may store apart, become one character.
std::string portableName(std::string_view name);

}  // namespace quadshot
