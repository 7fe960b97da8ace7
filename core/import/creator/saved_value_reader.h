#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/import/creator/asset_resolver.h"
#include "core/import/creator/saved_object.h"
#include "core/import/saved_values.h"
#include "core/ui/document.h"

namespace quadshot::creator {

/// Finds the entry of each node and component by its place in the file, and turns its fields into properties.
class SavedValueReader : public SavedValues {
public:
    /// `opened` is the file that the user asked for, which may be a state.
    SavedValueReader(const ui::Document& document, std::string opened, const AssetResolver& assets);

    std::vector<Property> ofComponent(NodeId id, const ui::Component& component) override;
    std::vector<Property> ofNode(NodeId id) override;

private:
    struct File {
        SavedFile saved;
        /// These are the entries, by line and column.
        std::map<std::pair<int, int>, const Json*> entries{};
    };
    struct Entry {
        const File* file = nullptr;
        const Json* json = nullptr;
    };
    /// This is what an override's fileId stands for.
    struct Target {
        std::string name;
        /// It is empty for a node.
        std::string type{};
        bool isScript = false;
    };
    /// This is the state of one walk through an entry and the plain objects that it holds.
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
    /// Gives the nearest node, from this one up, that another file saves.
    NodeId userOf(NodeId id, const File* file) const;
    std::string nameOfClass(const std::string& type) const;
    Target targetOf(const File& file, const Json& targetInfo) const;

    std::optional<Property> describe(const std::string& name, const Json& value, Walk& walk);
    Property describeReference(const std::string& name, const Json& entry, const Walk& walk) const;
    std::vector<Property> describeFields(NodeId id, const Entry& entry, const std::string& owner);
    void addUnheld(NodeId id, const File& file, const Json& components, std::vector<Property>& properties);
    void addOverrides(NodeId id, const Entry& entry, std::vector<Property>& properties);

    const ui::Document& document_;
    std::string opened_;
    const AssetResolver& assets_;
    std::map<std::string, File> files_;
    std::map<std::string, Target> targets_;
    std::vector<Entry> nodeEntries_;
    /// The key is the node that uses the file, and the entry in that file.
    std::map<std::pair<NodeId, const Json*>, NodeId> nodes_;
    std::set<const Json*> heldComponents_;
};

}  // namespace quadshot::creator
