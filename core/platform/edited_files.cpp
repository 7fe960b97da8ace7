#include "core/platform/edited_files.h"

#include <sstream>

#include "core/platform/joint_write.h"

namespace quadshot {

std::shared_ptr<const EditedFiles> EditedFiles::with(const FileSplices& splices) const {
    const auto next = std::make_shared<EditedFiles>(base_);
    next->edited_ = edited_;
    for (const auto& [path, own] : splices) {
        if (!next->edited_.contains(path)) {
            const bool isNew = !base_->exists(path);
            next->edited_.emplace(path, File{EditedText(isNew ? "" : base_->read(path).bytes), isNew});
        }
        EditedText& text = next->edited_.at(path).text;
        std::optional<EditedText> changed = text.with(own);
        if (!changed) return nullptr;
        text = std::move(*changed);
        if (text.after() == text.before()) next->edited_.erase(path);
    }
    return next;
}

void EditedFiles::save() const {
    std::vector<FileChange> changes;
    for (const auto& [path, file] : edited_) {
        changes.push_back({.path = path, .before = file.text.before(), .after = file.text.after()});
        if (file.isNew) changes.back().before.reset();
    }
    writeTogether(changes);
}

const EditedFiles::File* EditedFiles::find(const Path& path) const {
    if (edited_.empty()) return nullptr;
    const auto found = edited_.find(realPath(path));
    return found != edited_.end() ? &found->second : nullptr;
}

FileSystem::Kind EditedFiles::kindOf(const Path& path, std::error_code& error) const {
    const Kind kind = base_->kindOf(path, error);
    if (kind != Kind::not_found || find(path) == nullptr) return kind;
    error.clear();
    return Kind::regular;
}

std::vector<FileSystem::Entry> EditedFiles::list(const Path& folder, std::error_code& error) const {
    std::vector<Entry> entries = base_->list(folder, error);
    for (const auto& [path, file] : edited_) {
        if (file.isNew && path.parent_path() == realPath(folder))
            entries.push_back({.path = folder / path.filename(), .isFile = true});
    }
    return entries;
}

std::unique_ptr<std::istream> EditedFiles::open(const Path& path, std::error_code& error) const {
    const File* file = find(path);
    return file != nullptr ? std::make_unique<std::istringstream>(file->text.after()) : base_->open(path, error);
}

bool EditedFiles::readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const {
    // Resolving the links of each of a project's many files would take longer than reading them.
    const std::string_view name = std::string_view(path).substr(path.rfind('/') + 1);
    const auto hasName = [&](const auto& each) { return each.first.native().ends_with(name); };
    const File* file = std::ranges::any_of(edited_, hasName) ? find(path) : nullptr;
    if (file == nullptr) return base_->readInto(path, bytes, maxSize);
    bytes = file->text.after().substr(0, maxSize);
    return true;
}

}  // namespace quadshot
