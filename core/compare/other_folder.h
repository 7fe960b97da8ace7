#pragma once

#include <span>
#include <string>
#include <utility>

#include "core/platform/earlier_files.h"

namespace quadshot {

/// A second copy of the files, as their earlier version.
class OtherFolder : public EarlierFiles {
public:
    /// `copy` stands for the working folder, or for the first of `paths` or a folder above it: whichever has the most
    /// names in common with it. Throws an InputError if none has any.
    OtherFolder(const Path& copy, std::span<const Path> paths);

    FileState stateOf(const std::string& file) const override;
    std::vector<Path> changedBelow(const Path& folder, std::string_view ending) const override;
    bool isOwnCopy(const Path& file) const override { return isInside(file, copy_) && !isInside(original_, copy_); }

private:
    std::string fetchCommand() const override;
    std::optional<Path> linkAt(const std::string& path) const override;
    Kind kindAt(const std::string& path, std::error_code& error) const override;
    std::vector<Entry> listAt(const std::string& folder, std::error_code& error) const override;
    std::unique_ptr<std::istream> openAt(const std::string& file, std::error_code& error) const override;

    /// Where the earlier version of a real path is.
    Path twinOf(const Path& path) const;

    Path copy_;
    Path original_;
};

}  // namespace quadshot
