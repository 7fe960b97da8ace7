#pragma once

#include <string>

#include "core/platform/edited_files.h"

namespace quadshot {

/// For `git apply` or `patch -p1` in the working folder.
std::string writeUnifiedDiff(const EditedFiles& files);

}  // namespace quadshot
