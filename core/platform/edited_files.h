#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/base/edited_text.h"
#include "core/platform/file_system.h"

namespace quadshot {

/// For each file, by its real path. A file that does not exist counts as empty.
using FileSplices = std::map<Path, std::vector<Splice>>;

/// Other files, as they would be after some edits. Nothing is written until save().
class EditedFiles : public FileSystem {
public:
    struct File {
        EditedText text;
        bool isNew = false;
    };

    explicit EditedFiles(std::shared_ptr<const FileSystem> base) : base_(std::move(base)) {}

    /// These files with more edits. Null if two of those overlap.
    std::shared_ptr<const EditedFiles> with(const FileSplices& splices) const;
    /// By their real paths.
    const std::map<Path, File>& edited() const { return edited_; }
    /// Writes all of them to the disk, or throws an EnvironmentError and leaves all as they were.
    void save() const;

    Kind kindOf(const Path& path, std::error_code& error) const override;
    std::vector<Entry> list(const Path& folder, std::error_code& error) const override;
    std::unique_ptr<std::istream> open(const Path& path, std::error_code& error) const override;
    bool readInto(const std::string& path, std::string& bytes, std::size_t maxSize) const override;
    Path realPath(const Path& path) const override { return base_->realPath(path); }

private:
    const File* find(const Path& path) const;

    std::shared_ptr<const FileSystem> base_;
    std::map<Path, File> edited_;
};

}  // namespace quadshot
