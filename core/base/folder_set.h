#pragma once

#include <set>

#include "core/base/source.h"

namespace quadshot {

/// Folders by their absolute, normal paths.
class FolderSet {
public:
    void insert(Path folder) { folders_.insert(std::move(folder)); }
    /// Whether the path is one of them, or lies below one.
    bool holds(const Path& path) const;

private:
    std::set<Path> folders_;
};

}  // namespace quadshot
