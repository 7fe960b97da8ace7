#include "core/base/folder_set.h"

namespace quadshot {

bool FolderSet::holds(const Path& path) const {
    for (Path above = path;; above = above.parent_path()) {
        if (folders_.contains(above)) return true;
        if (!above.has_relative_path()) return false;
    }
}

}  // namespace quadshot
