#pragma once

#include <deque>

#include "core/import/creator/asset_resolver.h"
#include "core/ui/document.h"

namespace quadshot::creator3 {

/// This holds the saved nodes and components of a scene, with each prefab instance expanded and its overrides applied.
/// It adds the nodes to a Document as it goes, but gives them only their names.
class ObjectGraph {
public:
    /// This is a node or a component.
    struct Object {
        /// This is the use of a file that it is part of, and its entry there.
        std::size_t scope = 0;
        int index = 0;
        /// This is the object itself if it is a node, or else the node that holds it.
        NodeId node = noNode;
        bool isRemoved = false;
        /// This is its entry with the overrides, or null if there are none.
        Json overridden{};
        /// These are the keys that were overridden, and the scope that did it.
        std::vector<std::pair<std::string, std::size_t>> overrides{};
        std::vector<Object*> components{};
    };

    ObjectGraph(ui::Document& document, creator::AssetResolver& assets, Diagnostics& diagnostics)
        : document_(document), assets_(assets), diagnostics_(diagnostics) {}

    /// `version` is the last number of the "ver" in the file's meta, which tells how old its forms are.
    void read(const creator::SavedFile& file, const std::string& uuid, int version);

    const std::vector<const Object*>& nodes() const { return nodes_; }
    const Json& entryOf(const Object& object) const;
    /// It knows which of the object's values came from another file.
    creator::SavedFile fileOf(const Object& object) const;
    int versionOf(const Object& object) const { return scopes_[object.scope].version; }
    /// Gives the node that one of the holder's fields refers to, itself or through a component of it, or else noNode.
    NodeId findNode(const Object& holder, const Json& reference) const;

private:
    /// This is what the paths of an instance's overrides lead to.
    struct Targets {
        std::unordered_map<std::string, Object*> byFileId;
        std::unordered_map<std::string, Targets*> nested;
    };

    struct Scope {
        creator::SavedFile file;
        std::shared_ptr<const std::string> uuid;
        int version = 0;
        std::unordered_map<int, Object*> objects{};
        /// The key is the entry of the instance's stub.
        std::unordered_map<int, Targets*> instances{};
    };

    Object& addObject(std::size_t scope, int index, NodeId node);
    void addChildren(NodeId parent, std::size_t scope, const Json& references, Targets& targets, int depth);
    void addComponents(Object& node, std::size_t scope, const Json& references, Targets& targets);
    Object& fill(NodeId id, std::size_t scope, int index, Targets& targets, int depth);
    /// Gives null if the prefab cannot be read.
    Object* expand(NodeId id, std::size_t scope, const Json& info, Targets& own, int depth);
    void applyInstance(std::size_t scope, const Json& instance, Targets& own, int depth);
    void applyTargetOverrides(std::size_t scope, const Json& info);
    /// Gives the targets of the innermost instance on the target's path, or null.
    Targets* findHolder(std::size_t scope, const Json& targetInfo, Targets* targets) const;
    Object* findTarget(std::size_t scope, const Json& targetInfo, Targets* targets) const;
    void override(Object& object, const Json& path, Json value, std::size_t scope);
    void addProblem(NodeId id, std::size_t scope, const Json& at, ui::Problem problem);

    ui::Document& document_;
    creator::AssetResolver& assets_;
    Diagnostics& diagnostics_;
    std::deque<Scope> scopes_;
    std::deque<Object> objects_;
    std::deque<Targets> targets_;
    std::vector<const Object*> nodes_;
    /// These are the prefabs being expanded, outermost first.
    std::vector<creator::SavedFile> openPrefabs_;
};

/// Gives the last number of a meta's "ver". With none, a file is taken to be new.
int versionIn(const Json& meta);

}  // namespace quadshot::creator3
