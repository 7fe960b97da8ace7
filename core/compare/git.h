#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/source.h"
#include "core/platform/subprocess.h"

namespace quadshot {

/// This is a git repository with a work tree, read through the user's own git. It uses only commands that write
/// nothing. Paths start at the top of the work tree. A command that fails is an InputError with git's own words.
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
        /// It is in the index, but marked so that git does not look, or in a conflict.
        Overlooked,
        /// A sparse checkout may have left it out.
        Sparse,
        Untracked,
    };

    struct Branch {
        /// The name of a remote's branch starts with that of the remote.
        std::string name;
        bool isRemote = false;
        bool isCheckedOut = false;
        /// For a name such as origin/HEAD, this is the branch that it stands for.
        std::string target;
    };

    static Repository ofSubmodule(Path top) { return Repository(std::move(top), true); }
    /// Gives the repository whose work tree holds the folder.
    static Repository around(const Path& folder);

    const Path& top() const { return top_; }

    bool isShallow() const;
    std::vector<Branch> listBranches() const;
    /// The value is empty if git's configuration lacks the key.
    std::string setting(const std::string& key) const;

    /// Finds the commit at which HEAD left the history of the given one.
    std::optional<std::string> findBranchPoint(const std::string& commit) const;
    std::optional<std::string> findCommit(const std::string& name) const;
    /// Says why findCommit() gave nothing, and what to run.
    std::string explainMissing(const std::string& name) const;

    std::vector<TreeEntry> listTree(const std::string& commit) const;
    /// Lists all but the ignored files.
    std::map<std::string, Standing> listWorkTree() const;
    /// Gives the tracked files that may differ from the commit's. Some have only been touched.
    std::vector<std::string> listSuspects(const std::string& commit) const;
    /// Gives the object that each file would be stored as. The list ends early at a file that cannot be read.
    std::vector<std::string> hashFiles(std::span<const std::string> paths) const;

    /// Those that the repository lacks are left out.
    std::map<std::string, std::size_t> sizesOf(std::span<const std::string> objects) const;
    std::map<std::string, std::string> readObjects(std::span<const std::string> objects) const;
    /// Picks the files that git stores in another form than it checks out, as git-crypt does. Those of Git LFS are
    /// left out, as its filter would download them.
    std::set<std::string> findFiltered(std::span<const std::string> paths) const;
    /// Gives the object as git would check it out at that path.
    std::string readFiltered(const std::string& object, const std::string& path) const;
    /// Gives the place where Git LFS keeps the contents that a pointer stands for. It is empty if the pointer is not
    /// valid.
    Path findLfsObject(std::string_view pointer) const;

private:
    explicit Repository(Path top, bool isSubmodule = false) : top_(std::move(top)), isSubmodule_(isSubmodule) {}

    ProgramResult run(std::vector<std::string> words, std::string_view input = {}) const;
    std::string outputOf(const std::vector<std::string>& words, std::string_view input = {}) const;
    /// Gives the line that a command prints, or nothing if it fails.
    std::optional<std::string> answerTo(std::vector<std::string> words) const;

    Path top_;
    bool isSubmodule_;
};

}  // namespace quadshot
