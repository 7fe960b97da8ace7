#pragma once

#include <string>
#include <string_view>

namespace quadshot {

/// withSafeNames() puts this before a name. A ShaderVariable has its name without it.
constexpr std::string_view safeNamePrefix = "quadshotOwn_";

/// Renames the variables that a browser takes, and that glslang or Mesa would refuse: a global that has the name of a
/// built-in function, and anything called `packed`. No line moves.
std::string withSafeNames(std::string_view text);

}  // namespace quadshot
