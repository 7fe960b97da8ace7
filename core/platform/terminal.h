#pragma once

#include <cstdio>

namespace quadshot {

/// A terminal that understands escape sequences.
bool isTerminal(std::FILE* stream);
/// A terminal, and NO_COLOR is not set.
bool takesColor(std::FILE* stream);

}  // namespace quadshot
