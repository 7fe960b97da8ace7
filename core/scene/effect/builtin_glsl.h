#pragma once

#include <optional>
#include <string_view>

namespace quadshot {

// Our own versions of what comes with the Creator 2 editor, and so is missing from projects.

/// What `#include <name>` stands for.
std::optional<std::string_view> builtinInclude(std::string_view name);

/// The sprite effect, as an .effect file.
std::string_view builtinSpriteEffect();

}  // namespace quadshot
