#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/source.h"

namespace quadshot {

/// A git repository with a work tree, read through the user's own git. It uses only commands that write nothing.
/// Paths start at the top of the work tree. A command that fails is an InputError with git's own words.
class Repository {
public:
    struct TreeEntry {
        enum class Kind : std::uint8_t { File, Link, Submodule };

        std::string path;
        Kind kind = Kind::File;
        std::string object;
    };

    enum class Standing : std::uint8_t {
        /// Git looks for changes in it.
        Tracked,
        /// In the index, but marked so that git does not look, or in a conflict.
        Overlooked,
        /// A sparse checkout may have left it out.
        Sparse,
        Untracked,
    };

    explicit Repository(Path top) : top_(std::move(top)) {}
    /// The one whose work tree holds the folder.
    static Repository around(const Path& folder);

    const Path& top() const { return top_; }

    /// With "..." after it, a name stands for the commit at which HEAD branched off from it.
    std::optional<std::string> findCommit(const std::string& name) const;
    /// Says why findCommit() gave nothing, and what to run.
    std::string explainMissing(const std::string& name) const;

    std::vector<TreeEntry> listTree(const std::string& commit) const;
    /// All but the ignored files.
    std::map<std::string, Standing> listWorkTree() const;
    /// The tracked files that may differ from the commit's. Some have only been touched.
    std::vector<std::string> listSuspects(const std::string& commit) const;
    /// The object that each file would be stored as. The list ends early at a file that cannot be read.
    std::vector<std::string> hashFiles(std::span<const std::string> paths) const;

    /// Those that the repository lacks are left out.
    std::map<std::string, std::size_t> sizesOf(std::span<const std::string> objects) const;
    std::map<std::string, std::string> readObjects(std::span<const std::string> objects) const;
    /// Where Git LFS keeps the contents that a pointer stands for. Empty if it is no valid pointer.
    Path findLfsObject(std::string_view pointer) const;

private:
    Path top_;
};

}  // namespace quadshot
