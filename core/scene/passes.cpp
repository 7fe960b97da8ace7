#include "core/scene/passes.h"

#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>

#include "core/base/text.h"
#include "core/scene/node_tree.h"
#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/sprite/sprite.h"
#include "core/scene/row_names.h"

namespace quadshot {
namespace {

/// These are the indices of the children that lead from a row to a node.
using PlaceInRow = std::vector<int>;

/// Takes the digits off the start of the text.
std::optional<std::uint16_t> takeNumber(std::string_view& text) {
    constexpr std::uint16_t largest = 60'000;
    std::uint16_t number = largest;
    const auto length = std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data();
    text.remove_prefix(static_cast<std::size_t>(length));
    return length > 0 ? std::optional(std::min(number, largest)) : std::nullopt;
}

std::vector<PlaceInRow> readPassStarts(std::string_view text) {
    std::vector<PlaceInRow> starts;
    for (bool followsDot = false; !text.empty();) {
        const std::optional<std::uint16_t> index = takeNumber(text);
        if (index) (followsDot ? starts.back() : starts.emplace_back()).push_back(*index);
        followsDot = index && text.starts_with('.');
        if (!text.empty()) text.remove_prefix(1);
    }
    std::ranges::sort(starts);
    return starts;
}

struct PanelPart {
    std::size_t line = 0;
    /// A node that only leads to parts has none.
    std::optional<std::uint16_t> pass{};
};

class PassAssigner {
public:
    PassAssigner(NodeTree& tree, const std::map<NodeId, const Passes*>& roots) : tree_(tree), roots_(roots) {}

    /// Looks for roots in a subtree that no other root looks into.
    void findRoots(NodeId id) {
        for (auto root = roots_.lower_bound(id); root != roots_.end() && tree_.isWithin(root->first, id);) {
            assign(root->first, *root->second);
            root = roots_.lower_bound(tree_[root->first].subtreeEnd);
        }
    }

    std::vector<NodeId> working;

private:
    struct Panel {
        std::unordered_map<NodeId, PanelPart> parts;
        std::size_t lastLine = 0;
    };

    bool isEmpty(NodeId id) const {
        return partKindOf(tree_, id) == PartKind::Holder && tree_.childrenInFront(id).empty();
    }

    void assign(NodeId root, const Passes& passes) {
        working.push_back(root);
        tree_.holdBackChildren(root);
        if (!passes.parts.empty()) {
            Panel panel = findParts(root, passes.parts);
            for (const NodeId child : tree_.childrenInFront(root)) assignInPanel(child, panel);
            return;
        }
        if (passes.starts.find(Passes::byTexture) != std::string::npos) tree_[root].flags |= flow::groupsByTexture;
        const std::vector<PlaceInRow> starts = readPassStarts(passes.starts);
        PlaceInRow place;
        for (const NodeId child : tree_.childrenInFront(root)) {
            const bool isRow = isNameOfRow(tree_[child].description->name, passes.rows);
            if (isRow) assignInRow(child, starts, place);
            if (!isRow && !isEmpty(child)) keepWhole(child, std::nullopt);
        }
    }

    /// With no pass, the subtree is drawn in its turn.
    void keepWhole(NodeId id, std::optional<std::uint16_t> pass) {
        for (NodeId inner = id; inner < tree_[id].subtreeEnd; ++inner) setPass(inner, pass.value_or(0));
        if (!pass) tree_[id].flags |= flow::inTurn;
        findRoots(id);
    }

    void setPass(NodeId id, std::uint16_t pass) { tree_[id].layer = static_cast<std::uint16_t>(pass + 1); }

    void assignInRow(NodeId id, std::span<const PlaceInRow> starts, PlaceInRow& place) {
        const auto pass = static_cast<std::uint16_t>(std::ranges::upper_bound(starts, place) - starts.begin());
        const PartKind kind = partKindOf(tree_, id);
        if (kind == PartKind::Other) return keepWhole(id, std::nullopt);
        if (kind == PartKind::Mask) return keepWhole(id, pass);
        setPass(id, pass);
        place.push_back(0);
        for (const NodeId child : tree_.childrenInFront(id)) {
            assignInRow(child, starts, place);
            ++place.back();
        }
        place.pop_back();
    }

    void assignInPanel(NodeId id, Panel& panel) {
        const PartKind kind = partKindOf(tree_, id);
        if (isEmpty(id)) return;
        const auto found = panel.parts.find(id);
        const auto own = roots_.find(id);
        const bool isList = own != roots_.end() && own->second->parts.empty();
        if (found == panel.parts.end() || kind == PartKind::Other || (isList && kind != PartKind::Mask))
            return keepWhole(id, std::nullopt);
        const auto& [line, pass] = found->second;
        if (kind != PartKind::Holder) {
            // A part that comes after those of later lines has been moved.
            if (!pass || line < panel.lastLine) return keepWhole(id, std::nullopt);
            panel.lastLine = line;
        }
        if (kind == PartKind::Mask) return keepWhole(id, pass);
        setPass(id, pass.value_or(0));
        for (const NodeId child : tree_.childrenInFront(id)) assignInPanel(child, panel);
    }

    /// In "name[2]", the number counts the earlier siblings of that name.
    NodeId childAt(NodeId parent, std::string_view step) const {
        int skipped = 0;
        if (const std::size_t open = step.rfind('['); open != std::string_view::npos) {
            std::string_view rest = step.substr(open + 1);
            if (const std::optional<std::uint16_t> index = takeNumber(rest); index && rest == "]") {
                skipped = *index;
                step = step.substr(0, open);
            }
        }
        for (const NodeId child : tree_.childrenInFront(parent)) {
            if (tree_[child].description->name == step && skipped-- == 0) return child;
        }
        return noNode;
    }

    Panel findParts(NodeId root, std::string_view text) const {
        Panel panel;
        std::size_t number = 0;
        for (std::string_view line : split(text, '\n')) {
            ++number;
            const std::optional<std::uint16_t> pass = takeNumber(line);
            if (!pass || !line.starts_with(' ')) continue;
            NodeId id = root;
            for (const std::string_view step : split(line.substr(1), '/')) {
                if (id != noNode) id = childAt(id, step);
                panel.parts.try_emplace(id);
            }
            panel.parts[id] = {number, pass};
        }
        return panel;
    }

    NodeTree& tree_;
    const std::map<NodeId, const Passes*>& roots_;
};

}  // namespace

PartKind partKindOf(const NodeTree& tree, NodeId id) {
    const NodeDescription& node = *tree[id].description;
    if (node.props() == nullptr)
        return node.extras && node.extras->interruptsPasses ? PartKind::Other : PartKind::Holder;
    if (node.as<SpriteProps>() != nullptr || node.as<CreatorLabelProps>() != nullptr) return PartKind::Single;
    return node.as<ClipProps>() != nullptr ? PartKind::Mask : PartKind::Other;
}

std::vector<NodeId> applyPasses(NodeTree& tree, const std::map<NodeId, const Passes*>& roots) {
    PassAssigner assigner(tree, roots);
    for (NodeId top = 0; top < tree.size(); top = tree[top].subtreeEnd) assigner.findRoots(top);
    return std::move(assigner.working);
}

}  // namespace quadshot
