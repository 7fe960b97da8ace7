#include "core/platform/git_program.h"

#include <array>
#include <span>

namespace quadshot {

std::optional<ProgramResult> runGit(const Path& folder, std::vector<std::string> words, std::string_view input,
                                    bool keepsRepository) {
    constexpr auto ofHooks = std::to_array<std::string_view>(
        {"GIT_INDEX_FILE", "GIT_DIR", "GIT_WORK_TREE", "GIT_PREFIX", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY"});
    words.insert(words.begin(), {"git", "--no-optional-locks", "-C", folder.string()});
    return runProgram(words, input, std::span(ofHooks).first(keepsRepository ? 1 : ofHooks.size()));
}

}  // namespace quadshot
