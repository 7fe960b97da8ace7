#include "core/analysis/panel_passes.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "core/analysis/part_order.h"
#include "core/import/atlas_folders.h"

namespace quadshot {
namespace {

/// Gives the nodes of the document that a control moves or resizes.
std::set<NodeId> findMovedByControls(const ui::Document& document) {
    std::set<NodeId> moved;
    for (NodeId id = 0; id < document.size(); ++id) {
        const ui::Node& node = document[id];
        if (const auto* view = node.find<ui::ScrollView>()) moved.insert(view->content);
        if (const auto* scrollbar = node.find<ui::Scrollbar>()) moved.insert(scrollbar->handle);
        if (const auto* slider = node.find<ui::Slider>()) moved.insert(slider->handle);
        const auto* progress = node.find<ui::ProgressBar>();
        if (progress != nullptr && progress->mode != ui::ProgressBar::Mode::Filled) moved.insert(progress->bar);
    }
    return moved;
}

class PanelSearch {
public:
    PanelSearch(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans, const Guards& guards)
        : scene_(scene),
          document_(*scene.document),
          tree_(tree),
          spans_(spans),
          guards_(guards),
          movedByControls_(findMovedByControls(document_)) {}

    std::vector<PanelPasses> run() {
        constexpr std::size_t leastSaving = 2;
        constexpr std::size_t maxOffered = 3;
        std::vector<PanelPasses> found;
        for (left_ = {0}; !left_.empty();) {
            const NodeId id = left_.back();
            left_.pop_back();
            if (!tree_[id].visible || tree_[id].childCount == 0) continue;
            if (!mayHoldLayerComponent(scene_, id) || isLeftToRows(id)) {
                lookBelow(id);
            } else if (PanelPasses panel = passesOf(id); panel.saving >= leastSaving) {
                found.push_back(std::move(panel));
            }
        }
        std::ranges::stable_sort(found, std::greater{}, &PanelPasses::saving);
        found.resize(std::min(found.size(), maxOffered));
        return found;
    }

private:
    struct Part {
        NodeId id;
        std::string path;
        WorldBox box;
        /// These are the Layouts around it, from the outermost. Each may move it along its axis.
        std::vector<NodeId> layouts;
    };

    NodeId savedId(NodeId id) const { return tree_[id].description->documentNode; }

    /// Passes for rows also serve those that a script adds, but they cannot keep rows in order that overlap.
    bool isLeftToRows(NodeId id) const {
        if (const auto& extras = tree_[id].description->extras; extras && extras->passes)
            return extras->passes->parts.empty();
        if (!isFilledList(scene_, guards_, id)) return false;
        WorldBox previous;
        return std::ranges::none_of(tree_.childrenInFront(id), [&](NodeId row) {
            WorldBox box;
            for (NodeId part = row; part < tree_[row].subtreeEnd; ++part) box.cover(spans_[part].box);
            return std::exchange(previous, box).overlaps(box);
        });
    }

    /// Another component has an effect only where this node's draws a subtree whole.
    void lookBelow(NodeId id) {
        const bool isLayered = (tree_[id].flags & flow::childrenInLayers) != 0;
        for (NodeId below = id + 1; below < tree_[id].subtreeEnd;) {
            const bool isWhole =
                !isLayered || (tree_[below].flags & flow::inTurn) != 0 || partKindOf(tree_, below) == PartKind::Mask;
            // The rows of a list are left to the list.
            if (isWhole && (isLayered || !isLeftToRows(id))) left_.push_back(below);
            below = isWhole ? tree_[below].subtreeEnd : below + 1;
        }
    }

    PanelPasses passesOf(NodeId panel) {
        stretches_.assign(1, {});
        layoutBoxes_.clear();
        sprites_.clear();
        addChildren(panel, "", {});
        PanelPasses found{.panel = panel, .count = 1};
        for (const std::vector<Part>& parts : stretches_) {
            const PartOrder order = orderOf(parts);
            // The passes rise from one stretch to the next, as the node between the two may be hidden.
            std::vector<std::size_t> passes(parts.size());
            for (std::size_t i = 0; i < parts.size(); ++i) {
                if (i > 0 && order.indices[i] < order.indices[i - 1]) ++found.count;
                passes[order.indices[i]] = found.count - 1;
            }
            for (std::size_t i = 0; i < parts.size(); ++i)
                found.passes.parts += fmt::format("{} {}\n", passes[i], parts[i].path);
            found.saving += order.saving;
        }
        return found;
    }

    PartOrder orderOf(std::span<const Part> parts) {
        std::vector<DrawnSpan> drawn;
        for (const Part& part : parts) {
            const bool isMask = partKindOf(tree_, part.id) == PartKind::Mask;
            drawn.push_back(isMask ? DrawnSpan{.drawsAnything = true} : spans_[part.id]);
        }
        // Each pair of parts is compared, so the rest of a very large scene keeps its order.
        const bool isAfforded = parts.size() * parts.size() <= pairsLeft_;
        if (!isAfforded) return PartOrder::unchanged(parts.size());
        pairsLeft_ -= parts.size() * parts.size();
        return orderParts(drawn,
                          [&](std::size_t one, std::size_t other) { return couldMeet(parts[one], parts[other]); });
    }

    bool couldMeet(const Part& one, const Part& other) const {
        const auto [first, second] = std::ranges::mismatch(one.layouts, other.layouts);
        return (first != one.layouts.end() ? layoutBoxes_.at(*first) : one.box)
            .overlaps(second != other.layouts.end() ? layoutBoxes_.at(*second) : other.box);
    }

    /// The script draws a node that it does not know in its turn, so what may move is left out.
    bool staysInPlace(NodeId id) const {
        const ui::Node* node = documentNodeOf(scene_, id);
        if (node == nullptr || node->name.empty() || node->name.find_first_of("/\n\r") != std::string::npos)
            return false;
        const PartKind kind = partKindOf(tree_, id);
        if (kind == PartKind::Other || (kind != PartKind::Mask && isLeftToRows(id))) return false;
        // The script looks for its parts before a RichText has made its pieces.
        if (node->isSpawned) return false;
        // Such a sprite takes the size of the image that a script gives it.
        const auto* sprite = node->find<ui::Sprite>();
        if (sprite != nullptr && !sprite->frame.asset && sprite->sizeMode != ui::Sprite::SizeMode::Custom) return false;
        return node->bone.empty() && node->find<ui::RenderRoot>() == nullptr &&
               !movedByControls_.contains(savedId(id)) &&
               !ownRoomOf(document_, savedId(id), guards_, false).isUnbounded;
    }

    /// A text that grows is taken to stay on the last sprite behind it, if it lies on one.
    WorldBox roomOf(NodeId saved) const {
        const WorldBox room = ownRoomOf(document_, saved, guards_, false).picture;
        if (document_[saved].find<ui::Label>() == nullptr || !guards_.has(saved, use::text)) return room;
        const WorldBox now = worldBoxOf(document_, saved);
        const Vec2 centre = (now.low + now.high) / 2.F;
        const auto isBehind = [&](const WorldBox& sprite) { return sprite.overlaps({centre, centre}); };
        const auto behind = std::find_if(sprites_.rbegin(), sprites_.rend(), isBehind);
        if (behind == sprites_.rend()) return room;
        WorldBox plate = *behind;
        plate.cover(now);
        return {glm::max(room.low, plate.low), glm::min(room.high, plate.high)};
    }

    WorldBox boxOf(NodeId id) const {
        constexpr float anywhere = 1e9F;
        const ui::Node& node = document_[savedId(id)];
        WorldBox box = spans_[id].box;
        if (const auto* mask = node.find<ui::Mask>()) {
            box = mask->inverted ? WorldBox{Vec2(-anywhere), Vec2(anywhere)} : worldBoxOf(document_, savedId(id));
            box.cover(spans_[id + 1].box);
        } else {
            box.cover(roomOf(savedId(id)));
        }
        return box;
    }

    /// The children of the last Layout make room for each hidden one that a script shows.
    void widenLayout(std::span<const NodeId> layouts) {
        const NodeId id = layouts.back();
        const ui::Layout& layout = *document_[savedId(id)].find<ui::Layout>();
        Vec2 reach{};
        for (const NodeId child : document_[savedId(id)].children) {
            const WorldBox box = worldBoxOf(document_, child);
            if (!document_[child].active) reach += box.high - box.low + glm::abs(layout.spacing);
        }
        reach *= Vec2(layout.type != ui::Layout::Type::Vertical, layout.type != ui::Layout::Type::Horizontal);
        WorldBox box = layoutBoxes_[id];
        box.cover(worldBoxOf(document_, savedId(id)));
        for (const NodeId around : layouts) layoutBoxes_[around].cover({box.low - reach, box.high + reach});
    }

    void addChildren(NodeId parent, const std::string& path, std::vector<NodeId> layouts) {
        const auto* layout = document_[savedId(parent)].find<ui::Layout>();
        const bool isLayout = layout != nullptr && layout->type != ui::Layout::Type::None;
        if (isLayout) layouts.push_back(parent);
        if (document_[savedId(parent)].find<ui::Sprite>() != nullptr && path.empty())
            sprites_.push_back(worldBoxOf(document_, savedId(parent)));
        std::map<std::string_view, int> named;
        for (const NodeId id : tree_.childrenInFront(parent)) {
            const std::string& name = tree_[id].description->name;
            const int earlier = named[name]++;
            const ui::Node* node = documentNodeOf(scene_, id);
            const bool hasRenderer = partKindOf(tree_, id) != PartKind::Holder || (node != nullptr && node->renderer());
            if (!tree_[id].visible || (!hasRenderer && tree_[id].childCount == 0)) continue;
            if (!staysInPlace(id)) {
                left_.push_back(id);
                stretches_.emplace_back();
                continue;
            }
            const std::string own =
                path + name + (earlier > 0 || name.ends_with(']') ? fmt::format("[{}]", earlier) : "");
            if (hasRenderer) {
                const Part& part = stretches_.back().emplace_back(Part{id, own, boxOf(id), layouts});
                for (const NodeId around : layouts) layoutBoxes_[around].cover(part.box);
                if (node->find<ui::Sprite>() != nullptr) sprites_.push_back(part.box);
            }
            if (partKindOf(tree_, id) == PartKind::Mask) {
                left_.push_back(id);
            } else {
                addChildren(id, own + "/", layouts);
            }
        }
        if (isLayout) widenLayout(layouts);
    }

    const LoadedScene& scene_;
    const ui::Document& document_;
    const NodeTree& tree_;
    std::span<const DrawnSpan> spans_;
    const Guards& guards_;
    std::set<NodeId> movedByControls_;
    /// These nodes are still to be tried as panels.
    std::vector<NodeId> left_;
    /// These are the parts of the panel that is being tried. A node that is drawn in its turn ends a stretch.
    std::vector<std::vector<Part>> stretches_;
    std::map<NodeId, WorldBox> layoutBoxes_;
    std::vector<WorldBox> sprites_;
    std::size_t pairsLeft_ = 4'000'000;
};

}  // namespace

std::vector<PanelPasses> findPanelPasses(const LoadedScene& scene, const NodeTree& tree,
                                         std::span<const DrawnSpan> spans, const Guards& guards) {
    // What a state or a recording adds or moves is elsewhere at other times.
    if (!scene.document || !scene.document->features.layersScript || !isSceneOrPrefab(scene.description.file))
        return {};
    return PanelSearch(scene, tree, spans, guards).run();
}

}  // namespace quadshot
