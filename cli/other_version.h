#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/open_scene.h"
#include "core/compare/renames.h"

namespace quadshot::cli {

/// The scene that --against names: another file, or the command's own as it is in a revision or a folder.
class OtherVersion {
public:
    /// `loader` is the one that opened the command's own scene.
    OtherVersion(const Options& options, Loader& loader);

    OpenScene& scene() { return scene_; }
    /// What became of its nodes in `now`.
    std::vector<std::string> describeEdits(const LoadedScene& now);

private:
    Loader& ownLoader_;
    /// Absent for another file.
    std::optional<Versions> versions_;
    Loader& loader_ = versions_ ? versions_->before : ownLoader_;
    OpenScene scene_;
};

}  // namespace quadshot::cli
