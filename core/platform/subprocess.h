#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace quadshot {

struct ProgramResult {
    /// This is the program's exit code, or -1 if a signal ended it.
    int status = 0;
    std::string output;
    std::string errors;
};

/// Runs a program from the PATH to its end, with no shell. `command` is its name and then its arguments.
/// It gets our environment without the variables that `unset` names. The result is empty if it cannot be started.
std::optional<ProgramResult> runProgram(std::span<const std::string> command, std::string_view input = {},
                                        std::span<const std::string_view> unset = {});

}  // namespace quadshot
