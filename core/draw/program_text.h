#pragma once

#include <string_view>

#include "core/draw/program.h"

namespace quadshot {

/// Gives the text of a program's stages: the user's, or the built-in one. It lives as long as the program.
std::string_view vertexShaderOf(const Program& program);
std::string_view fragmentShaderOf(const Program& program);

}  // namespace quadshot
