#pragma once

#include <map>

#include "core/record/dump.h"

namespace quadshot::record {

/// These are the images and fonts of a dump, as files beside its recording. Each is named after its bytes, so that
/// recordings share it, and a later one never changes what an earlier one shows.
struct StoredFiles {
    /// It throws if one of them is not an image or a font.
    StoredFiles(const Dump& dump, const Path& folder);

    std::map<Path, std::string> contents;
    /// The key is the texture's number in the dump.
    std::map<int, Path> images;
    /// The key is the font's key in the dump.
    std::map<std::string, Path> fonts;
};

}  // namespace quadshot::record
