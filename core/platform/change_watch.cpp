#include "core/platform/change_watch.h"

#include <algorithm>
#include <istream>
#include <iterator>
#include <tuple>
#include <vector>

namespace quadshot {
namespace {

using Listing = std::vector<std::tuple<std::string, bool, bool, bool>>;

Listing sortedListing(const std::vector<FileSystem::Entry>& entries) {
    Listing listing;
    listing.reserve(entries.size());
    for (const auto& [path, isFolder, isLink, isFile] : entries)
        listing.emplace_back(path.filename().string(), isFolder, isLink, isFile);
    std::ranges::sort(listing);
    return listing;
}

}  // namespace

void ChangeWatch::noteInto(FileNotes* notes, const std::function<void()>& read) const {
    FileNotes* const outer = std::exchange(notes_, notes);
    try {
        read();
    } catch (...) {
        notes_ = outer;
        throw;
    }
    notes_ = outer;
}

void ChangeWatch::note(const FileNotes& notes) const {
    const std::lock_guard lock(mutex_);
    if (notes_ != nullptr) notes_->add(notes);
}

void ChangeWatch::note(FileState state, const std::string& file) const {
    const std::lock_guard lock(mutex_);
    if (notes_ == nullptr) return;
    if (state == FileState::Changed) notes_->changed.insert(file);
    if (state == FileState::Unversioned) notes_->unversioned.insert(file);
    if (state == FileState::Unfetched) notes_->unfetched.insert(file);
}

const ChangeWatch::Seen& ChangeWatch::look(const Path& path) const {
    const std::lock_guard lock(mutex_);
    const auto [entry, isNew] = seen_.try_emplace(path.string());
    Seen& seen = entry->second;
    if (isNew) {
        seen.real = links_.realPath(path);
        seen.kind = disk_.kindOf(path, seen.error);
        std::error_code ignored;
        seen.differs = earlier_->realPath(path).native() != seen.real ||
                       (!path.empty() && earlier_->kindOf(path, ignored) != seen.kind);
    }
    if (seen.differs) note(FileState::Changed, seen.real);
    return seen;
}

void ChangeWatch::noteContents(const Path& file) const {
    if (notes_ == nullptr) return;
    const std::lock_guard lock(mutex_);
    const Seen& seen = look(file);
    if (seen.kind != Kind::regular) return;
    const auto [entry, isNew] = states_.try_emplace(seen.real);
    if (isNew) entry->second = earlier_->stateOf(seen.real);
    note(entry->second, seen.real);
}

FileSystem::Kind ChangeWatch::kindOf(const Path& path, std::error_code& error) const {
    const Seen& seen = look(path);
    error = seen.error;
    return seen.kind;
}

Path ChangeWatch::realPath(const Path& path) const {
    return look(path).real;
}

std::vector<FileSystem::Entry> ChangeWatch::list(const Path& folder, std::error_code& error) const {
    std::vector<Entry> entries = disk_.list(folder, error);
    if (notes_ == nullptr) return entries;
    std::error_code ignored;
    Listing differences;
    std::ranges::set_symmetric_difference(sortedListing(entries), sortedListing(earlier_->list(folder, ignored)),
                                          std::back_inserter(differences));
    for (const auto& entry : differences) note(FileState::Changed, look(folder).real + '/' + std::get<0>(entry));
    return entries;
}

std::unique_ptr<std::istream> ChangeWatch::open(const Path& path, std::error_code& error) const {
    noteContents(path);
    std::unique_ptr<std::istream> stream = disk_.open(path, error);
    if (stream && notes_ != nullptr && isLfsPointer(*stream)) note(FileState::Unfetched, look(path).real);
    return stream;
}

bool ChangeWatch::readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const {
    noteContents(path);
    return disk_.readInto(path, bytes, maxSize);
}

}  // namespace quadshot
