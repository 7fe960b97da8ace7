#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>

#include "core/platform/earlier_files.h"
#include "core/platform/file_notes.h"

namespace quadshot {

/// The disk, for a reader that wants to know whether an earlier version of the files would have given it any other
/// answer. If not, it would have done just the same there.
class ChangeWatch : public FileSystem {
public:
    explicit ChangeWatch(std::shared_ptr<const EarlierFiles> earlier) : earlier_(std::move(earlier)) {}

    Kind kindOf(const Path& path, std::error_code& error) const override;
    std::vector<Entry> list(const Path& folder, std::error_code& error) const override;
    std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const override;
    bool readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const override;
    Path realPath(const Path& path) const override;
    const ChangeWatch* watch() const override { return this; }

    const EarlierFiles& earlier() const { return *earlier_; }

    /// Until `read` ends, notes go to `notes` alone. With null, nothing is noted.
    void noteInto(FileNotes* notes, const std::function<void()>& read) const;
    void note(const FileNotes& notes) const;
    void note(FileState state, const std::string& file) const;
    /// As if the file were opened.
    void noteContents(const Path& file) const;

private:
    struct Seen {
        std::string real;
        Kind kind = Kind::none;
        std::error_code error;
        /// If it led somewhere else, or to another kind of thing.
        bool differs = false;
    };

    /// Notes it if it differs.
    const Seen& look(const Path& path) const;

    Disk disk_;
    LinkFollower links_{LinkFollower::readLinkOnDisk};
    std::shared_ptr<const EarlierFiles> earlier_;
    mutable std::recursive_mutex mutex_;
    mutable FileNotes* notes_ = nullptr;
    mutable std::unordered_map<std::string, Seen> seen_;
    mutable std::unordered_map<std::string, FileState> states_;
};

/// Calls `ask(files)`. If the files are watched, a change that leaves the answer as it was is not noted.
/// It is for a small fact that depends on many files.
template <typename Ask>
auto askOfFiles(const FileSystem& files, Ask ask) {
    const ChangeWatch* watch = files.watch();
    if (watch == nullptr) return ask(files);
    FileNotes notes;
    decltype(ask(files)) answer{};
    watch->noteInto(&notes, [&] { answer = ask(files); });
    if (notes.hasChange() && ask(watch->earlier()) != answer) watch->note(notes);
    return answer;
}

}  // namespace quadshot
