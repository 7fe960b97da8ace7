#pragma once

#include <deque>

#include "core/record/live_tree.h"
#include "core/record/origins.h"
#include "core/ui/node_index.h"

namespace quadshot::record {

/// This says how a recording gets one node of the running game.
struct PlannedNode {
    enum class Kind : std::uint8_t {
        /// It comes with its parent.
        Kept,
        /// It is a copy of a prefab, or of a part of a file.
        Added,
        Made,
    };
    struct Setting {
        Json value;
        bool isAfterLayout = false;
    };

    NodeId live = noNode;
    Kind kind = Kind::Kept;
    /// This is what the node is before any value is set.
    SavedNode base{};
    /// For a kept node, this says which of the children of its parent's base it is.
    NodeId savedAs = noNode;
    /// For an added node, these give the file, and the node's path there unless it is a prefab's root.
    std::string file{};
    std::string part{};
    /// It is empty unless the file has one node with that id.
    std::string partId{};
    std::vector<std::string> components{};
    /// The table's order is that of the properties' addresses.
    std::map<const ui::Property*, Setting> settings{};
    std::vector<LiveValue> wanted{};
    /// They are in the live order. Those that a script added and keeps inactive are left out.
    std::vector<PlannedNode> children{};
};

/// Decides which saved node each live one is, and which have to be added or made. It sets no values yet.
class Planner {
public:
    Planner(const LiveTree& live, const Origins& origins, ProjectView& project)
        : live_(live), origins_(origins), project_(project) {}

    /// The plan borrows from the planner.
    PlannedNode plan();

private:
    void fill(PlannedNode& node);
    PlannedNode bring(NodeId live);
    /// For each live child, this gives the child of the base that it is, or noNode.
    std::vector<NodeId> matchChildren(const PlannedNode& node) const;
    void listComponents(PlannedNode& node) const;
    void buildTileMap(PlannedNode& node);
    /// Adds a document of its own, whose top is the node.
    ui::Document& addBase();

    const LiveTree& live_;
    const Origins& origins_;
    ProjectView& project_;
    std::deque<ui::Document> bases_;
    std::map<const ui::Document*, ui::NodeIndex> indexes_;
};

}  // namespace quadshot::record
