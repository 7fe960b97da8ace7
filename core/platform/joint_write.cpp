#include "core/platform/joint_write.h"

#include <algorithm>
#include <cstdio>
#include <deque>
#include <set>
#include <sstream>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/platform/disk.h"
#include "core/platform/file_attributes.h"
#include "core/platform/folder_lock.h"
#include "core/platform/interruption.h"
#include "core/platform/output_file.h"

namespace quadshot {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view journalName = ".quadshot-journal";

/// Runs agree on this folder for their lock and their journal: a Creator project's own, or else that of the file.
Path journalFolderOf(const Path& real) {
    const Disk disk;
    Path own = disk.isFolder(real) ? real : real.parent_path();
    for (Path folder = own; folder.has_relative_path(); folder = folder.parent_path()) {
        const auto has = [&](const char* name) { return disk.exists(folder / name); };
        if (has("assets") && (has("settings") || has("project.json") || has("package.json"))) return folder;
    }
    return own;
}

std::string journalDigest(std::optional<std::string_view> bytes) {
    return bytes ? fmt::format("{:x}", stableHash(*bytes)) : "absent";
}

std::optional<std::string> bytesOnDisk(const Path& path) {
    return Disk().exists(path) ? std::optional(readFile(path).bytes) : std::nullopt;
}

/// A journal cannot name this file, so one that came with a project cannot move a file of its choice.
Path stagedPathOf(const Path& path) {
    return path.parent_path() / fmt::format(".quadshot-{}.tmp", journalDigest(path.filename().string()));
}

void removeIfThere(const Path& path) {
    std::error_code absent;
    fs::remove(path, absent);
}

/// The file takes after `model`, or belongs to the owner of its folder if there is no such file.
void writeDurably(const Path& path, std::string_view bytes, const Path& model) {
    removeIfThere(path);
    appendToFile(path, "");
    std::error_code error;
    const fs::file_status old = fs::status(model, error);
    copyOwner(fs::exists(old) ? model : path.parent_path(), path);
    if (fs::exists(old)) {
        copyExtendedAttributes(model, path);
        fs::permissions(path, old.permissions(), error);
    }
    appendToFile(path, bytes);
    error = syncToDisk(path);
    if (error) throw EnvironmentError(fmt::format("cannot write {}: {}", inQuotes(path.string()), error.message()));
}

void makeFolderForOwner(const Path& folder) {
    if (Disk().exists(folder)) return;
    makeFolderForOwner(folder.parent_path());
    std::error_code reportedByWrite;
    fs::create_directory(folder, reportedByWrite);
    copyOwner(folder.parent_path(), folder);
}

void renameStaged(const Path& path) {
    std::error_code error;
    fs::rename(stagedPathOf(path), path, error);
    if (error) throw EnvironmentError(fmt::format("cannot replace {}: {}", inQuotes(path.string()), error.message()));
    syncToDisk(path.parent_path());
}

void requireAsItWasRead(const FileChange& change) {
    const auto refuse = [&](const std::string& why) {
        throw EnvironmentError("cannot change " + inQuotes(change.path.string()) + ": " + why +
                               "; no file was changed");
    };
    if (bytesOnDisk(change.path) != change.before) refuse("another program has just changed it");
    // A rename would go through, but version control marks a file like this until it is checked out.
    if (change.before && (fs::status(change.path).permissions() & fs::perms::owner_write) == fs::perms::none)
        refuse("it is read-only");
}

struct JournalEntry {
    std::string before;
    std::string after;
    Path path;
};

/// Each entry is two digests and a path from the journal's folder, and ends with a 0.
std::string writeJournal(std::span<const FileChange> changes, const Path& folder) {
    std::string text;
    for (const FileChange& change : changes) {
        text += fmt::format("{} {} {}", journalDigest(change.before), journalDigest(change.after),
                            change.path.lexically_relative(folder).string());
        text += '\0';
    }
    return text;
}

std::vector<JournalEntry> readJournal(const Path& folder) {
    std::istringstream text(bytesOnDisk(folder / journalName).value_or(""));
    std::vector<JournalEntry> entries;
    JournalEntry entry;
    for (std::string name; text >> entry.before >> entry.after && std::getline(text.ignore(), name, '\0');) {
        entry.path = (folder / name).lexically_normal();
        entries.push_back(entry);
    }
    return entries;
}

/// The caller holds the folder's lock.
std::string settleJournal(const Path& folder) {
    if (!Disk().exists(folder / journalName)) return "";
    const std::vector<JournalEntry> entries = readJournal(folder);
    const auto holds = [](const Path& path, const std::string& digest) {
        return journalDigest(bytesOnDisk(path)) == digest;
    };
    const auto isMade = [&](const JournalEntry& entry) { return holds(entry.path, entry.after); };
    const bool hasBegun = std::ranges::any_of(entries, isMade);
    std::vector<std::string> left;
    for (const JournalEntry& entry : entries) {
        const Path staged = stagedPathOf(entry.path);
        if (hasBegun && holds(entry.path, entry.before) && holds(staged, entry.after)) renameStaged(entry.path);
        if (!isMade(entry)) left.push_back(Disk().fromWorkingFolder(entry.path).string());
        removeIfThere(staged);
    }
    removeIfThere(folder / journalName);
    if (!hasBegun) return "cleared away an interrupted fix, which had changed no file";
    return "finished an interrupted fix" +
           (left.empty() ? "" : ", but for what was changed since: " + joined(left, ", "));
}

/// Writes the journals, and each new text beside its file. All that can run out of room is done here.
void stageChanges(std::span<const FileChange> changes, const std::set<Path>& folders) {
    std::deque<Leftover> leftovers;
    const auto stage = [&](const Path& path, std::string_view bytes, const Path& model) {
        leftovers.emplace_back(Leftover::Entry{.file = path});
        makeFolderForOwner(path.parent_path());
        writeDurably(path, bytes, model);
        syncToDisk(path.parent_path());
    };
    for (const Path& folder : folders) stage(folder / journalName, writeJournal(changes, folder), {});
    for (const FileChange& change : changes) stage(stagedPathOf(change.path), change.after, change.path);
}

/// Returns how many it renamed before one failed.
std::size_t renameAllStaged(std::span<const FileChange> changes) {
    std::vector<Path> staged;
    staged.reserve(changes.size());
    for (const FileChange& change : changes) staged.push_back(stagedPathOf(change.path));
    const Uninterrupted guard;
    std::size_t count = 0;
    while (count < changes.size() && std::rename(staged[count].c_str(), changes[count].path.c_str()) == 0) ++count;
    return count;
}

void undoChange(const FileChange& change) {
    if (!change.before) {
        removeIfThere(change.path);
        return;
    }
    writeDurably(stagedPathOf(change.path), *change.before, change.path);
    renameStaged(change.path);
}

}  // namespace

void writeTogether(std::span<const FileChange> changes) {
    // New files go first, so that no file ever refers to one that is missing.
    std::vector<FileChange> ordered(changes.begin(), changes.end());
    std::ranges::stable_sort(ordered, {}, [](const FileChange& change) { return change.before.has_value(); });
    std::set<Path> folders;
    for (const FileChange& change : ordered) folders.insert(journalFolderOf(change.path));
    // All runs take their locks in one order, so no two wait for each other.
    std::deque<FolderLock> locks;
    for (const Path& folder : folders) locks.emplace_back(folder);
    for (const Path& folder : folders) settleJournal(folder);

    const auto clearAway = [&] {
        for (const FileChange& change : ordered) removeIfThere(stagedPathOf(change.path));
        for (const Path& folder : folders) removeIfThere(folder / journalName);
    };
    try {
        std::ranges::for_each(ordered, requireAsItWasRead);
        stageChanges(ordered, folders);
        // Syncing takes long enough for an editor to save a file meanwhile.
        std::ranges::for_each(ordered, requireAsItWasRead);
    } catch (...) {
        clearAway();
        throw;
    }
    const std::size_t renamed = renameAllStaged(ordered);
    const bool isWhole = renamed == ordered.size();
    for (std::size_t i = renamed; i > 0 && !isWhole; --i) undoChange(ordered[i - 1]);
    for (const FileChange& change : ordered) syncToDisk(change.path.parent_path());
    clearAway();
    if (!isWhole)
        throw EnvironmentError("cannot replace " + inQuotes(ordered[renamed].path.string()) + "; no file was changed");
}

std::string settleInterruptedWrite(const Path& path) {
    const Path folder = journalFolderOf(Disk().realPath(path));
    if (!Disk().exists(folder / journalName)) return "";
    const FolderLock lock(folder);
    return settleJournal(folder);
}

}  // namespace quadshot
