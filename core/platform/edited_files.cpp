#include "core/platform/edited_files.h"

#include <deque>
#include <sstream>

#include "core/base/text.h"
#include "core/platform/disk.h"
#include "core/platform/interruption.h"
#include "core/platform/output_file.h"

namespace quadshot {
namespace {

void requireAsItWasRead(const Path& path, const EditedFiles::File& file) {
    const auto refuse = [&](const std::string& why) {
        throw EnvironmentError("cannot change " + inQuotes(path.string()) + ": " + why + "; no file was changed");
    };
    const bool exists = Disk().exists(path);
    if (exists == file.isNew || (exists && readFile(path).bytes != file.text.before()))
        refuse("another program has just changed it");
    // A rename would go through, but version control marks a file like this until it is checked out.
    using std::filesystem::perms;
    if (exists && (std::filesystem::status(path).permissions() & perms::owner_write) == perms::none)
        refuse("it is read-only");
}

}  // namespace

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
    for (const auto& [path, file] : edited_) requireAsItWasRead(path, file);
    // All that can run out of room is done before the first rename.
    std::deque<OutputFile> outputs;
    for (const auto& [path, file] : edited_) {
        outputs.emplace_back(path).write(file.text.after());
        outputs.back().closeKeepingPermissions();
    }
    std::size_t renamed = 0;
    {
        const Uninterrupted guard;
        while (renamed < outputs.size() && outputs[renamed].tryRenaming()) ++renamed;
    }
    if (renamed == outputs.size()) return;
    auto each = edited_.begin();
    for (; renamed > 0; --renamed, ++each) {
        if (each->second.isNew) {
            removeOutput(each->first);
        } else {
            writeFileAtomically(each->first, each->second.text.before());
        }
    }
    throw EnvironmentError("cannot replace " + inQuotes(each->first.string()) + "; no file was changed");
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
    const Path name = Path(path).filename();
    const auto hasName = [&](const auto& each) { return each.first.filename() == name; };
    const File* file = std::ranges::any_of(edited_, hasName) ? find(path) : nullptr;
    if (file == nullptr) return base_->readInto(path, bytes, maxSize);
    bytes = file->text.after().substr(0, maxSize);
    return true;
}

}  // namespace quadshot
