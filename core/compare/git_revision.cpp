#include "core/compare/git_revision.h"

#include <algorithm>
#include <sstream>
#include <utility>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

using TreeEntry = Repository::TreeEntry;

std::string pathIn(const Repository& repository, const std::string& path) {
    return (repository.top().has_relative_path() ? repository.top().string() : "") + '/' + path;
}

FileSystem::Kind ownKindOf(const std::string& path) {
    std::error_code ignored;
    return LinkFollower::readLinkOnDisk(path) ? FileSystem::Kind::symlink : Disk().kindOf(path, ignored);
}

/// The index knows only when files were touched, and after a copy or a restored cache that is all of them.
void dropUnchanged(const Repository& repository, std::vector<TreeEntry>& suspects) {
    const auto unhashable = std::stable_partition(suspects.begin(), suspects.end(), [&](const TreeEntry& entry) {
        return entry.kind == TreeEntry::Kind::File &&
               ownKindOf(pathIn(repository, entry.path)) == FileSystem::Kind::regular;
    });
    std::vector<std::string> paths;
    for (auto entry = suspects.begin(); entry != unhashable; ++entry) paths.push_back(entry->path);
    const std::vector<std::string> objects = repository.hashFiles(paths);
    std::vector<TreeEntry> changed;
    for (std::size_t i = 0; i < suspects.size(); ++i) {
        if (i >= objects.size() || objects[i] != suspects[i].object) changed.push_back(std::move(suspects[i]));
    }
    suspects = std::move(changed);
}

}  // namespace

GitRevision::GitRevision(const Repository& repository, const std::string& commit, std::string name)
    : name_(std::move(name)) {
    for (std::string above = repository.top().string(); folders_.insert(above).second;) above = folderOf(above);
    addRepository(repositories_.emplace_back(repository), commit);
    for (const auto& [path, saved] : changed_) {
        for (std::string inner = path; inner != "/" && changedIn_[folderOf(inner)].insert(inner).second;)
            inner = folderOf(inner);
    }
}

void GitRevision::addRepository(const Repository& repository, const std::string& commit) {
    std::map<std::string, Repository::Standing> onDisk = repository.listWorkTree();
    const std::vector<std::string> touchedList = repository.listSuspects(commit);
    const std::unordered_set<std::string> touched(touchedList.begin(), touchedList.end());

    std::vector<TreeEntry> suspects;
    for (TreeEntry& entry : repository.listTree(commit)) {
        const std::string path = pathIn(repository, entry.path);
        const auto listed = onDisk.extract(entry.path);
        const Repository::Standing standing = listed ? listed.mapped() : Repository::Standing::Untracked;
        if (standing == Repository::Standing::Sparse && ownKindOf(path) == Kind::not_found) continue;
        for (std::string folder = folderOf(path); folders_.insert(folder).second;) folder = folderOf(folder);

        const bool isSuspect = standing != Repository::Standing::Tracked || touched.contains(entry.path);
        if (entry.kind != TreeEntry::Kind::Submodule) {
            files_.insert(path);
            if (isSuspect) suspects.push_back(std::move(entry));
        } else if (disk.exists(Path(path) / ".git")) {
            addSubmodule(path, entry.object);
        } else if (isSuspect) {
            unseenSubmodules_.emplace_back(path);
        }
    }
    for (const auto& [added, standing] : onDisk) changed_.try_emplace(pathIn(repository, added));
    dropUnchanged(repository, suspects);
    addChanged(repository, suspects);
}

void GitRevision::addSubmodule(const Path& folder, const std::string& commit) {
    const Repository& inner = repositories_.emplace_back(Repository::ofSubmodule(folder));
    folders_.insert(folder.string());
    if (!inner.findCommit(commit)) {
        const std::string shown = disk.fromWorkingFolder(folder).string();
        unfetchedSubmodules_[folder] =
            fmt::format("the submodule {} lacks the commit that it has at {}; run `git -C {} fetch origin {}`",
                        inQuotes(shown), name_, shellWord(shown), commit);
        return;
    }
    addRepository(inner, commit);
}

void GitRevision::addChanged(const Repository& repository, std::span<const TreeEntry> entries) {
    std::vector<std::string> objects;
    std::vector<std::string> files;
    for (const TreeEntry& entry : entries) {
        objects.push_back(entry.object);
        if (entry.kind == TreeEntry::Kind::File) files.push_back(entry.path);
    }
    const std::set<std::string> filtered = repository.findFiltered(files);
    const std::map<std::string, std::size_t> sizes = repository.sizesOf(objects);

    // To start git for each of many small files would take longer than to read them all.
    constexpr std::size_t smallFile = 256 << 10;
    std::size_t room = 128 << 20;
    objects.clear();
    for (const TreeEntry& entry : entries) {
        Saved& saved = changed_[pathIn(repository, entry.path)];
        saved = {entry.kind == TreeEntry::Kind::Link ? Kind::symlink : Kind::regular, entry.object, &repository};
        const auto size = sizes.find(entry.object);
        if (size == sizes.end()) {
            throw InputError(fmt::format("the repository lacks {} as it is at {}; run `git fetch --refetch`",
                                         inQuotes(entry.path), name_));
        }
        saved.size = size->second;
        if (filtered.contains(entry.path)) saved.filteredAs = entry.path;
        if (!saved.filteredAs.empty() || size->second > std::min(smallFile, room)) continue;
        room -= size->second;
        objects.push_back(entry.object);
    }
    contents_.merge(repository.readObjects(objects));
}

const std::string* GitRevision::unfetchedAround(const std::string& path) const {
    for (const auto& [folder, message] : unfetchedSubmodules_) {
        if (path.starts_with(folder.string() + '/')) return &message;
    }
    return nullptr;
}

std::string GitRevision::describeUnfetched(const std::string& file) const {
    const std::string* message = unfetchedAround(file);
    return message != nullptr ? *message : EarlierFiles::describeUnfetched(file);
}

const GitRevision::Saved* GitRevision::savedAt(const std::string& path) const {
    static const Saved nothing;
    static const Saved folder{Kind::directory};
    if (folders_.contains(path)) return changedIn_.contains(path) || changed_.contains(path) ? &folder : nullptr;
    if (const auto found = changed_.find(path); found != changed_.end()) return &found->second;
    if (files_.contains(path)) return nullptr;
    if (changedIn_.contains(path)) return &nothing;  // The folder is new.
    for (std::string above = folderOf(path); above != "/"; above = folderOf(above)) {
        if (changed_.contains(above)) return &nothing;  // It is reached through a new link or submodule.
    }
    return nullptr;
}

const std::string* GitRevision::contentsOf(const Saved& saved, std::error_code& error) const {
    if (saved.repository == nullptr || !limits::fileBytes.allows(static_cast<double>(saved.size))) {
        error = std::make_error_code(saved.repository == nullptr ? std::errc::no_such_file_or_directory
                                                                 : std::errc::file_too_large);
        return nullptr;
    }
    const std::lock_guard lock(contentsMutex_);
    const std::string key = saved.object + saved.filteredAs;
    if (const auto known = contents_.find(key); known != contents_.end()) return &known->second;
    if (saved.filteredAs.empty()) {
        contents_.merge(saved.repository->readObjects({&saved.object, 1}));
    } else {
        contents_.emplace(key, saved.repository->readFiltered(saved.object, saved.filteredAs));
    }
    return &contents_.at(key);
}

std::optional<Path> GitRevision::linkAt(const std::string& path) const {
    const Saved* saved = savedAt(path);
    if (saved == nullptr) return LinkFollower::readLinkOnDisk(path);
    std::error_code ignored;
    const std::string* target = saved->kind == Kind::symlink ? contentsOf(*saved, ignored) : nullptr;
    return target != nullptr ? std::optional<Path>(*target) : std::nullopt;
}

FileSystem::Kind GitRevision::kindAt(const std::string& path, std::error_code& error) const {
    if (unfetchedAround(path) != nullptr) noteUnfetched(path);
    const Saved* saved = savedAt(path);
    return saved != nullptr ? saved->kind : disk.kindOf(path, error);
}

std::vector<FileSystem::Entry> GitRevision::listAt(const std::string& folder, std::error_code& error) const {
    const Saved* own = savedAt(folder);
    if (own == nullptr) return disk.list(folder, error);
    if (own->kind != Kind::directory) {
        error = std::make_error_code(std::errc::no_such_file_or_directory);
        return {};
    }
    std::error_code gone;
    std::vector<Entry> entries = disk.list(folder, gone);
    std::erase_if(entries, [&](const Entry& entry) { return savedAt(entry.path.string()) != nullptr; });
    const auto inner = changedIn_.find(folder);
    if (inner == changedIn_.end()) return entries;
    for (const std::string& path : inner->second) {
        const Kind kind = savedAt(path)->kind;
        if (kind != Kind::not_found)
            entries.push_back({path, kind == Kind::directory, kind == Kind::symlink, kind == Kind::regular});
    }
    return entries;
}

std::unique_ptr<std::istream> GitRevision::openAt(const std::string& file, std::error_code& error) const {
    if (unfetchedAround(file) != nullptr) noteUnfetched(file);
    const Saved* saved = savedAt(file);
    if (saved == nullptr) return disk.open(file, error);
    const std::string* contents = contentsOf(*saved, error);
    if (contents == nullptr) return nullptr;
    if (contents->starts_with(lfsPointerStart)) {
        const Path object = saved->repository->findLfsObject(*contents);
        if (disk.exists(object)) return disk.open(object, error);
    }
    return std::make_unique<std::istringstream>(*contents);
}

FileState GitRevision::stateOf(const std::string& file) const {
    return savedAt(file) != nullptr || unfetchedAround(file) != nullptr ? FileState::Changed
           : files_.contains(file)                                      ? FileState::Same
                                                                        : FileState::Unversioned;
}

std::vector<Path> GitRevision::changedBelow(const Path& folder, std::string_view ending) const {
    const std::string start = (folder / "").string();
    std::vector<Path> files;
    for (auto each = changed_.lower_bound(start); each != changed_.end() && each->first.starts_with(start); ++each) {
        if (each->first.ends_with(ending)) files.emplace_back(each->first);
    }
    return files;
}

std::string GitRevision::fetchCommand() const {
    return "git lfs fetch origin " + shellWord(name_);
}

}  // namespace quadshot
