#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/platform/disk.h"
#include "core/platform/link_follower.h"

namespace quadshot {

enum class FileState : std::uint8_t {
    Same,
    Changed,
    /// No earlier version of it is kept, so the one on the disk stands in.
    Unversioned,
    /// It only points to its contents, which Git LFS has not fetched.
    Unfetched,
};

/// This is an earlier version of the files, at the paths that they have on the disk now.
class EarlierFiles : public FileSystem {
public:
    Kind kindOf(const Path& path, std::error_code& error) const final;
    std::vector<Entry> list(const Path& folder, std::error_code& error) const final;
    std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const final;
    bool readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const final;
    Path realPath(const Path& path) const final { return links_.realPath(path); }

    /// Tells how the contents of a file that is on the disk now compare with the earlier ones. It takes a real path.
    virtual FileState stateOf(const std::string& file) const = 0;
    /// Lists the files below a real folder that were added, removed or changed, if their names have that ending.
    virtual std::vector<Path> changedBelow(const Path& folder, std::string_view ending) const = 0;
    /// Tells whether the real path lies in the earlier version's own folder, and so is no part of the later one.
    virtual bool isOwnCopy(const Path& /*file*/) const { return false; }

    /// Gives the files that were asked for since the last call, and whose earlier version has not been fetched.
    std::set<std::string> takeUnfetched() const;
    /// Says why one of those is missing, and what to run.
    virtual std::string describeUnfetched(const std::string& /*file*/) const {
        return "Git LFS has not fetched the earlier version of the file; run `" + fetchCommand() + "`";
    }

protected:
    virtual std::string fetchCommand() const = 0;
    void noteUnfetched(const std::string& file) const;

    // These get real paths.
    virtual std::optional<Path> linkAt(const std::string& path) const = 0;
    virtual Kind kindAt(const std::string& path, std::error_code& error) const = 0;
    /// The entries' paths need only end in the right names. Of a link, nothing more is read than that it is one.
    virtual std::vector<Entry> listAt(const std::string& folder, std::error_code& error) const = 0;
    virtual std::unique_ptr<std::istream> openAt(const std::string& file, std::error_code& error) const = 0;

    Disk disk;

private:
    LinkFollower links_{[this](const std::string& path) { return linkAt(path); }};
    mutable std::mutex mutex_;
    mutable std::set<std::string> unfetched_;
};

constexpr std::string_view lfsPointerStart = "version https://git-lfs.";

/// It leaves the stream at its start.
bool isLfsPointer(std::istream& stream);

}  // namespace quadshot
