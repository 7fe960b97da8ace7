#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "core/import/loader.h"
#include "core/import/script_use.h"
#include "core/ui/document.h"

namespace quadshot {

/// This says what one project's files say of its running game.
struct ProjectUse {
    ScriptUse scripts;
    /// For the real path of each recording, this gives the node paths at which it saw a change.
    std::map<Path, std::map<std::string, Uses>> recordings;
};

/// Scans each project once. No edit of ours changes what its scripts hold.
class ProjectUses {
public:
    ProjectUses() = default;
    /// Answers for the nodes of this document alone, which is much quicker in a large project.
    ProjectUses(const ui::Document& document, const FileSystem& files);

    /// `saved` is a file of the project's editor.
    std::shared_ptr<const ProjectUse> around(const Path& saved, AssetStore& store);

private:
    std::set<Path> focus_;
    std::map<Path, std::shared_ptr<const ProjectUse>> known_;
};

/// Says what the running game may do with each node of a scene's document, so that no proposal gets in its way.
class Guards {
public:
    /// Knows only what the document itself says.
    explicit Guards(const LoadedScene& scene);
    Guards(const LoadedScene& scene, const ProjectUse& project, const FileSystem& files);

    /// Each id is that of a node of the document.
    bool has(NodeId id, Uses uses) const { return (uses_.at(id) & uses) != 0; }
    /// Tells whether the engine draws something for the node that we do not.
    bool isSkipped(NodeId id) const { return isSkipped_.at(id); }
    const std::set<Path>& imagesOfEffects() const { return imagesOfEffects_; }

private:
    void addComponents(NodeId id);
    void addClip(NodeId id, const ui::AssetRef<ui::ClipAsset>& clip);
    void addScripts(const ScriptUse& scripts, const FileSystem& files);
    void addRecordings(const LoadedScene& scene, const ProjectUse& project, const FileSystem& files);
    void passDown();

    const ui::Document* document_;
    std::vector<Uses> uses_;
    std::vector<bool> isSkipped_;
    std::set<Path> imagesOfEffects_;
};

}  // namespace quadshot
