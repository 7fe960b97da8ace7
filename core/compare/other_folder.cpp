#include "core/compare/other_folder.h"

#include <algorithm>
#include <istream>
#include <iterator>
#include <map>
#include <set>
#include <vector>

#include "core/base/text.h"

namespace quadshot {
namespace {

std::size_t countCommonNames(const Path& one, const Path& other) {
    const Disk disk;
    std::error_code ignored;
    return static_cast<std::size_t>(std::ranges::count_if(disk.list(one, ignored), [&](const FileSystem::Entry& entry) {
        return !entry.path.filename().string().starts_with('.') && disk.exists(other / entry.path.filename());
    }));
}

Path findOriginal(const Path& copy, std::span<const Path> paths) {
    const Disk disk;
    std::vector<Path> candidates{disk.realPath(".")};
    for (Path folder = disk.realPath(paths[0]); folder.has_relative_path(); folder = folder.parent_path())
        candidates.push_back(folder);
    if (std::ranges::count(candidates, copy) > 0 && (candidates[0] == copy || disk.realPath(paths[0]) == copy))
        throw InputError(inQuotes(disk.fromWorkingFolder(copy).string()) +
                         " would be compared with itself; name a git revision or another copy of the folder");

    std::pair<std::size_t, Path> best;
    for (const Path& candidate : candidates) {
        const std::size_t common = candidate != copy ? countCommonNames(copy, candidate) : 0;
        if (common > best.first) best = {common, candidate};
    }
    std::error_code ignored;
    if (best.first > 0) return best.second;
    if (disk.list(copy, ignored).empty()) return candidates[0];
    // Every scene may have been renamed.
    if (disk.isFolder(paths[0]) && !isInside(copy, disk.realPath(paths[0]))) return disk.realPath(paths[0]);
    throw InputError(inQuotes(disk.fromWorkingFolder(copy).string()) +
                     " is no copy of the working folder, as they have no name in common; "
                     "the first argument is the git revision or the folder to compare with");
}

bool haveSameBytes(std::istream& one, std::istream& other) {
    std::string blockOfOne(1 << 14, '\0');
    std::string blockOfOther = blockOfOne;
    while (one.good() && other.good()) {
        one.read(blockOfOne.data(), std::ssize(blockOfOne));
        other.read(blockOfOther.data(), std::ssize(blockOfOther));
        if (one.gcount() != other.gcount() || blockOfOne != blockOfOther) return false;
    }
    return one.eof() && other.eof();
}

}  // namespace

OtherFolder::OtherFolder(const Path& copy, std::span<const Path> paths)
    : copy_(disk.realPath(copy)), original_(findOriginal(copy_, paths)) {}

Path OtherFolder::twinOf(const Path& path) const {
    if (isOwnCopy(path) || (isInside(path, copy_) && !isInside(path, original_))) return path;
    if (path == original_) return copy_;
    Path twin = (copy_ / path.lexically_relative(original_)).lexically_normal();
    if (twin.has_relative_path() && !twin.has_filename()) twin = twin.parent_path();
    // A file outside is either reached with "..", and so lies beside each copy, or is one that both share.
    return isInside(path, original_) || disk.exists(twin) ? twin : path;
}

std::optional<Path> OtherFolder::linkAt(const std::string& path) const {
    return isInside(original_, path) ? std::nullopt : LinkFollower::readLinkOnDisk(twinOf(path).string());
}

FileSystem::Kind OtherFolder::kindAt(const std::string& path, std::error_code& error) const {
    return disk.kindOf(twinOf(path), error);
}

std::vector<FileSystem::Entry> OtherFolder::listAt(const std::string& folder, std::error_code& error) const {
    return disk.list(twinOf(folder), error);
}

std::unique_ptr<std::istream> OtherFolder::openAt(const std::string& file, std::error_code& error) const {
    return disk.open(twinOf(file), error);
}

FileState OtherFolder::stateOf(const std::string& file) const {
    std::error_code ignored;
    if (kindOf(file, ignored) != Kind::regular || disk.kindOf(file, ignored) != Kind::regular)
        return FileState::Changed;
    const std::unique_ptr<std::istream> before = openAt(realPath(file).string(), ignored);
    const std::unique_ptr<std::istream> now = disk.open(file, ignored);
    return before && now && haveSameBytes(*before, *now) ? FileState::Same : FileState::Changed;
}

std::vector<Path> OtherFolder::changedBelow(const Path& folder, std::string_view ending) const {
    if (folder != original_ && isInside(original_, folder)) return changedBelow(original_, ending);
    std::set<Path> files;
    std::set<Path> folders;
    for (const FileSystem* version : {static_cast<const FileSystem*>(this), static_cast<const FileSystem*>(&disk)}) {
        std::error_code absent;
        for (const Entry& entry : version->list(folder, absent)) {
            if (entry.isFolder && !entry.isLink && entry.path.filename() != ".git") folders.insert(entry.path);
            if (entry.isFile && entry.path.string().ends_with(ending)) files.insert(entry.path);
        }
    }
    std::vector<Path> changed;
    std::ranges::copy_if(files, std::back_inserter(changed),
                         [&](const Path& file) { return stateOf(file.string()) == FileState::Changed; });
    for (const Path& inner : folders) {
        if (!isOwnCopy(inner)) std::ranges::move(changedBelow(inner, ending), std::back_inserter(changed));
    }
    return changed;
}

std::string OtherFolder::fetchCommand() const {
    return "git -C " + shellWord(disk.fromWorkingFolder(copy_).string()) + " lfs pull";
}

}  // namespace quadshot
