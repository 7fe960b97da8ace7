#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/source.h"
#include "core/platform/subprocess.h"

namespace quadshot {

/// Runs the user's git in the folder, so that it takes no lock. The result is empty if git cannot be started.
/// A hook gets variables for the repository and the folder that it started in. They would mislead git elsewhere, so
/// they are left out, unless `keepsRepository` asks for those that name the repository.
std::optional<ProgramResult> runGit(const Path& folder, std::vector<std::string> words, std::string_view input = {},
                                    bool keepsRepository = false);

}  // namespace quadshot
