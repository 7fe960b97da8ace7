#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace quadshot {

// These are our own versions of what comes with the Creator 3 editor, and so is missing from projects.

struct BuiltinChunk {
    /// A chunk may be included by several names, and this one stands for them all.
    std::string_view name;
    std::string_view text;
};

std::optional<BuiltinChunk> builtinChunk(std::string_view name);

/// Gives the .effect file of "builtin:sprite", "builtin:spine" or "builtin:graphics".
std::optional<std::string> builtinCreator3Effect(std::string_view name);

}  // namespace quadshot
