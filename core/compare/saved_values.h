#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/compare/outline.h"
#include "core/import/creator/saved_object.h"
#include "core/import/project_assets.h"
#include "core/ui/document.h"

namespace quadshot {

/// Whether Creator saves nodes in a file of this name.
bool isCreatorTree(const Path& file);

/// Reads what Creator's files say of a document's nodes, for the values that the property table does not know.
/// It leaves out what the editor rewrites by itself.
class SavedValues {
public:
    SavedValues(const LoadedScene& scene, Loader& loader);

    /// The values of a component of the node.
    std::vector<Property> ofComponent(NodeId id, const ui::Component& component);
    /// The node's own values, its overrides, and its components that the document does not hold.
    std::vector<Property> ofNode(NodeId id);

private:
    struct File {
        creator::SavedFile saved;
        /// The entries, by line and column.
        std::map<std::pair<int, int>, const Json*> entries{};
    };
    struct Entry {
        const File* file = nullptr;
        const Json* json = nullptr;
    };
    /// What an override's fileId stands for.
    struct Target {
        std::string name;
        /// It is empty for a node.
        std::string type{};
        bool isScript = false;
    };
    /// The state of one walk through an entry and the plain objects that it holds.
    struct Walk {
        NodeId holder;
        const File& file;
        bool isScript = false;
        std::set<const Json*> seen{};
        int depth = 0;
    };

    const File& fileAt(const std::string& name);
    Entry entryAt(const ui::FilePosition& place);
    Entry rootOfPrefab(const Entry& stub);
    /// The nearest node, from this one up, that another file saves.
    NodeId userOf(NodeId id, const File* file) const;
    std::string nameOfClass(const std::string& type) const;
    Target targetOf(const File& file, const Json& targetInfo) const;

    std::optional<Property> describe(const std::string& name, const Json& value, Walk& walk);
    Property describeReference(const std::string& name, const Json& entry, const Walk& walk) const;
    std::vector<Property> describeFields(NodeId id, const Entry& entry, const std::string& owner);
    void addUnheld(NodeId id, const File& file, const Json& components, std::vector<Property>& properties);
    void addOverrides(NodeId id, const Entry& entry, std::vector<Property>& properties);

    const LoadedScene& scene_;
    const ui::Document& document_;
    Loader& loader_;
    /// It is null unless a file of Creator is read.
    std::unique_ptr<ProjectAssets> assets_;
    std::map<std::string, File> files_;
    std::map<std::string, Target> targets_;
    std::vector<Entry> nodeEntries_;
    /// By the node that uses the file, and the entry in it.
    std::map<std::pair<NodeId, const Json*>, NodeId> nodes_;
    std::set<const Json*> heldComponents_;
};

}  // namespace quadshot
