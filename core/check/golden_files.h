#pragma once

#include "core/check/suite.h"
#include "core/platform/disk.h"

namespace quadshot {

/// Where one frame's golden is kept.
struct GoldenPaths {
    Path picture;
    Path statistics;
};

/// Names the goldens of a suite, and finds those that no scene makes.
class GoldenFiles {
public:
    /// A scene outside its base folder, one whose golden leads out of `root`, and two that map to one golden, get an
    /// error.
    GoldenFiles(Suite& suite, std::optional<Path> goldenDir, const std::optional<Path>& root);

    static FrameNumbers framesOf(const Case& which);
    GoldenPaths pathsOf(const Case& which, int frame) const;

    /// Those below the folders that were searched.
    const std::vector<Path>& orphans() const { return orphans_; }
    /// Whether there are goldens that the run has no say about.
    bool isPartial() const { return isPartial_; }

    /// Removes the orphans that quadshot wrote, and returns them. The others stay orphans.
    std::vector<Path> prune();

    /// What marks a statistics file, and so the picture beside it, as written by quadshot.
    static constexpr std::string_view signatureKey = "writtenBy";
    static constexpr std::string_view signature = "quadshot";

private:
    Path folderOf(const Config& config) const { return goldenDir_ ? Disk().realPath(*goldenDir_) : config.goldenDir; }
    bool mayUse(const Path& path) const;
    void claim(Case& which);
    void findOrphans(const Suite& suite);

    std::optional<Path> goldenDir_;
    /// The folders that goldens have to stay in. Empty if they may be anywhere.
    std::vector<Path> bounds_;
    /// By the absolute path without ".png".
    std::map<std::string, Case*> claims_;
    /// The same for scenes that could not be read, whose frames and sizes are unknown.
    std::vector<std::string> unknownClaims_;
    std::vector<Path> orphans_;
    bool isPartial_ = false;
};

}  // namespace quadshot
