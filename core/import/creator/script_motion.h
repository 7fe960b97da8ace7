#pragma once

#include <set>
#include <string>
#include <string_view>

#include "core/import/creator/script_words.h"

namespace quadshot::creator {

/// This says which nodes a script may move, turn or resize. It takes too many, rather than too few.
struct ScriptMotion {
    bool movesOwnNode = false;
    bool movesOwnChildren = false;
    /// A property of the script, or a node, that has one of these names may be moved.
    std::set<std::string, std::less<>> names{};
};

ScriptMotion findScriptMotion(const ScriptWords& script);

}  // namespace quadshot::creator
