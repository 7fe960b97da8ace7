#pragma once

#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <unordered_set>
#include <vector>

#include "core/compare/git.h"
#include "core/platform/earlier_files.h"

namespace quadshot {

/// These are the files as they would be with a commit checked out. Those that are the same now are read from the disk,
/// and so are those that git ignores.
class GitRevision : public EarlierFiles {
public:
    /// `name` is what the user called the commit.
    GitRevision(const Repository& repository, const std::string& commit, std::string name);

    FileState stateOf(const std::string& file) const override;
    std::vector<Path> changedBelow(const Path& folder, std::string_view ending) const override;

    /// Gives the submodules that have changed but are not checked out, so that what they held is not known.
    const std::vector<Path>& unseenSubmodules() const { return unseenSubmodules_; }
    /// For each submodule that lacks its earlier commit, this has its folder and what to run.
    const std::map<Path, std::string>& unfetchedSubmodules() const { return unfetchedSubmodules_; }
    std::string describeUnfetched(const std::string& file) const override;

private:
    /// This is what the commit has at a path that differs from the disk.
    struct Saved {
        Kind kind = Kind::not_found;
        std::string object{};
        const Repository* repository = nullptr;
        std::size_t size = 0;
        /// This is its path in the repository if git filters it, and is else empty.
        std::string filteredAs{};
    };

    std::string fetchCommand() const override;
    std::optional<Path> linkAt(const std::string& path) const override;
    Kind kindAt(const std::string& path, std::error_code& error) const override;
    std::vector<Entry> listAt(const std::string& folder, std::error_code& error) const override;
    std::unique_ptr<std::istream> openAt(const std::string& file, std::error_code& error) const override;

    void addRepository(const Repository& repository, const std::string& commit);
    void addSubmodule(const Path& folder, const std::string& commit);
    void addChanged(const Repository& repository, std::span<const Repository::TreeEntry> entries);
    /// Gives the message of the unfetched submodule that holds the path, or null.
    const std::string* unfetchedAround(const std::string& path) const;
    /// Gives null if the disk has the same.
    const Saved* savedAt(const std::string& path) const;
    /// Gives null, and sets `error`, if the contents cannot be had.
    const std::string* contentsOf(const Saved& saved, std::error_code& error) const;

    std::string name_;
    std::deque<Repository> repositories_;
    // These have real paths.
    std::map<std::string, Saved> changed_;
    std::unordered_set<std::string> files_;
    std::unordered_set<std::string> folders_;
    /// For each folder, this has what it holds of `changed_` and of the folders on the way there.
    std::map<std::string, std::set<std::string>> changedIn_;
    std::vector<Path> unseenSubmodules_;
    std::map<Path, std::string> unfetchedSubmodules_;

    mutable std::mutex contentsMutex_;
    /// The key is the object, and after it the path if it is filtered.
    mutable std::map<std::string, std::string> contents_;
};

}  // namespace quadshot
