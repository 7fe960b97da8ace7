#pragma once

#include <set>

#include "core/check/scene_locator.h"
#include "core/platform/disk.h"

namespace quadshot {

/// This says where one frame's golden is kept.
struct GoldenPaths {
    Path picture;
    Path statistics;

    /// Gives the renderer that made the golden. The text is empty if there is no golden, or it cannot be read.
    std::string renderer() const;
};

/// Names the goldens of a suite, and finds those that no scene makes.
class GoldenFiles {
public:
    /// A scene outside its base folder, one whose golden leads out of `root`, and two that map to one golden, get an
    /// error.
    GoldenFiles(Suite& suite, std::optional<Path> goldenDir, const std::optional<Path>& root, Loader& loader);

    /// Throws if they lead out of the root.
    GoldenPaths pathsOf(const Case& which, int frame) const;
    /// If the scene was renamed or moved, this gives where its golden still is.
    std::optional<GoldenPaths> formerPathsOf(const Case& which, int frame) const;
    /// Removes that golden, unless another scene has its name now.
    void removeFormer(const Case& which, int frame) const;

    /// Gives the orphans below the folders that were searched.
    const std::vector<Path>& orphans() const { return orphans_; }
    /// Tells whether there are goldens that the run has no say about.
    bool isPartial() const { return isPartial_; }

    /// Removes the orphans that quadshot wrote, and returns them. The others stay orphans.
    std::vector<Path> prune();

    /// This key marks a statistics file, and so the picture beside it, as written by quadshot.
    static constexpr std::string_view signatureKey = "writtenBy";
    static constexpr std::string_view signature = "quadshot";
    static constexpr std::string_view identityKey = "uuid";

private:
    Path folderOf(const Config& config) const { return goldenDir_ ? Disk().realPath(*goldenDir_) : config.goldenDir; }
    bool mayUse(const Path& path) const;
    std::string stemOf(const Case& which, int frame) const;
    GoldenPaths pathsAt(const std::string& stem) const;
    /// The usual disks of Windows and macOS take names that differ only in case for one.
    void keepCapitalsApart(Suite& suite);
    /// Finds the goldens that were written before their names were kept apart. `stems` has each file's stem.
    void followRespelled(const std::map<Path, std::string>& stems);
    void claim(Case& which);
    void refuseSharing(Case& one, Case& other, const std::string& stem) const;
    /// Gives the case that makes this golden as a frame other than 0, or null.
    Case* laterFrameClaiming(const std::string& stem) const;
    bool isClaimed(const std::string& stem) const;
    void followMovedScene(const std::string& stem, const Config& config, SceneLocator& locator, Loader& loader);
    void survey(const Suite& suite, Loader& loader);

    std::optional<Path> goldenDir_;
    /// These are the folders that goldens have to stay in. The list is empty if they may be anywhere.
    std::vector<Path> bounds_;
    /// The key is the stem of frame 0. A stem is a golden's absolute path without ".png".
    std::map<std::string, Case*> claims_;
    /// This has a case of each scene, by its stem with no suffix.
    std::map<std::string, const Case*> scenes_;
    /// These are the stems of scenes that could not be read, whose frames and sizes are unknown.
    std::set<std::string> unknownClaims_;
    /// This has the former stem of each golden of a scene that has moved, by the stem that it should have now.
    std::map<std::string, std::string> formerStems_;
    /// This maps a stem that differs from another only in case to the one that is used.
    std::map<std::string, std::string> respelled_;
    std::vector<Path> orphans_;
    bool isPartial_ = false;
};

}  // namespace quadshot
