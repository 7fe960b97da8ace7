#include "core/compare/hidden_panels.h"

#include <algorithm>
#include <cstddef>
#include <span>
#include <unordered_map>

#include "core/ui/graft.h"
#include "core/ui/hidden_subtrees.h"
#include "core/ui/node_index.h"

namespace quadshot {
namespace {

/// This holds one version's nodes, by path and by id.
struct PanelSide {
    explicit PanelSide(const ui::Document& source)
        : document(source), index(source, ui::Document::top), paths(source.size()), holdsClip(source.size()) {
        document.forEachWithPath([&](NodeId id, const std::string& path) {
            nodes[paths[id] = path] = id;
            return true;
        });
        const std::vector<NodeId> parentsFirst = ui::subtreeOf(document, ui::Document::top);
        for (auto id = parentsFirst.rbegin(); *id != ui::Document::top; ++id) {
            const ui::Node& node = document[*id];
            const auto* animation = node.find<ui::Animation>();
            if (animation != nullptr && animation->playing.asset) holdsClip[*id] = true;
            if (holdsClip[*id] && node.active) holdsClip[node.parent] = true;
        }
    }

    bool startsClip(NodeId id) const {
        for (; id != noNode; id = document[id].parent) {
            if (!document[id].active && holdsClip[id]) return true;
        }
        return false;
    }

    const ui::Document& document;
    ui::NodeIndex index;
    std::vector<std::string> paths;
    std::unordered_map<std::string, NodeId> nodes;
    /// This says whether the node, or one that is active below it, plays a clip.
    std::vector<bool> holdsClip;
};

/// Gives the node with the same id, or else the same path, or else the same name or place under the same parent.
NodeId findEarlierNode(NodeId id, const PanelSide& before, const PanelSide& now) {
    if (id == ui::Document::top) return id;
    const ui::Node& node = now.document[id];
    if (const std::string& fileId = node.identity.fileId; !fileId.empty() && now.index.withFileId(fileId).size() == 1) {
        if (const std::span<const NodeId> same = before.index.withFileId(fileId); same.size() == 1) return same[0];
    }
    if (const auto same = before.nodes.find(now.paths[id]); same != before.nodes.end()) return same->second;

    const NodeId parent = findEarlierNode(node.parent, before, now);
    if (parent == noNode) return noNode;
    const std::vector<NodeId>& earlier = before.document[parent].children;
    const auto named =
        std::ranges::find_if(earlier, [&](NodeId each) { return before.document[each].name == node.name; });
    if (named != earlier.end()) return *named;
    const std::vector<NodeId>& siblings = now.document[node.parent].children;
    const auto place = static_cast<std::size_t>(std::ranges::find(siblings, id) - siblings.begin());
    if (place >= earlier.size()) return noNode;
    const auto hasItsName = [&](NodeId each) {
        return now.document[each].name == before.document[earlier[place]].name;
    };
    return std::ranges::any_of(siblings, hasItsName) ? noNode : earlier[place];
}

}  // namespace

std::vector<HiddenPanel> pairHiddenPanels(const ui::Document& before, const ui::Document& now) {
    const std::vector<std::string> paths = ui::findHiddenSubtrees(now);
    if (paths.empty()) return {};
    const PanelSide earlierSide(before);
    const PanelSide side(now);
    std::vector<HiddenPanel> panels;
    for (const std::string& path : paths) {
        const NodeId id = side.nodes.at(path);
        const NodeId earlier = findEarlierNode(id, earlierSide, side);
        if (earlier == noNode || earlierSide.paths[earlier].empty()) continue;
        panels.push_back({earlierSide.paths[earlier], path, side.startsClip(id) || earlierSide.startsClip(earlier)});
    }
    return panels;
}

}  // namespace quadshot
