#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/source.h"

namespace quadshot {

struct NodeProgram {
    /// Each is named by its path in the program's folder.
    std::vector<Source> files;
    /// This one of them is run.
    std::string main;
    /// They are followed by "--" and the command that runs quadshot again.
    std::vector<std::string> arguments;
};

/// Writes the program to a private folder, runs it in Node.js with this process's streams, and removes the folder. An
/// interruption is passed on, and ends this process once the program has ended. The result is its exit code, or -1 if a
/// signal ended it. It is empty if there is no Node.js.
std::optional<int> runNodeProgram(const NodeProgram& program);

}  // namespace quadshot
