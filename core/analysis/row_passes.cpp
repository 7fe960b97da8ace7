#include "core/analysis/row_passes.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <map>
#include <optional>

#include "core/analysis/layer_component.h"

namespace quadshot {
namespace {

/// These are the nodes that have one place in their rows.
struct RowPlace {
    std::vector<NodeId> nodes;
    bool startsPass = false;
    std::vector<RowPlace> children;

    void add(const NodeTree& tree, std::span<const DrawnSpan> spans, NodeId id, const DrawnSpan*& previous) {
        nodes.push_back(id);
        if (const DrawnSpan& span = spans[id]; span.drawsAnything) {
            if (previous != nullptr && !previous->last.joins(span.first)) startsPass = true;
            previous = &span;
        }
        const std::span<const NodeId> below = tree.childrenOf(tree[id]);
        children.resize(std::max(children.size(), below.size()));
        for (std::size_t i = 0; i < below.size(); ++i) children[i].add(tree, spans, below[i], previous);
    }

    void forEach(const std::function<void(const RowPlace&)>& visit) const {
        visit(*this);
        for (const RowPlace& child : children) child.forEach(visit);
    }
};

std::size_t passAt(std::span<const std::size_t> starts, std::size_t place) {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, place) - starts.begin());
}

/// This is a node of a row that draws, or that may draw later.
struct RowPart {
    std::size_t place;
    /// It counts the Masks and other renderers before it, as the passes start again after each.
    std::size_t stretch;
    const DrawnSpan* span;
    WorldBox box;
};

std::size_t countBatches(std::span<const RowPart> parts, std::span<const std::size_t> starts) {
    // Each pass of each stretch is summed up as it grows, and the passes are then joined.
    std::map<std::pair<std::size_t, std::size_t>, DrawnSpan> passes;
    std::size_t batches = 0;
    const auto append = [&](DrawnSpan& to, const DrawnSpan& next) {
        if (to.drawsAnything && !to.last.joins(next.first)) ++batches;
        to.append(next);
    };
    for (const RowPart& part : parts) {
        if (part.span->drawsAnything) append(passes[{part.stretch, passAt(starts, part.place)}], *part.span);
    }
    std::map<std::size_t, DrawnSpan> stretches;
    for (const auto& [key, pass] : passes) append(stretches[key.first], pass);
    return batches;
}

/// Takes out each start that would draw a part of a later row under a part of an earlier one that it overlaps.
void dropSwappingStarts(std::span<const RowPart> parts, std::vector<std::size_t>& starts) {
    for (std::size_t later = 0; later < parts.size() && !starts.empty(); ++later) {
        const RowPart& over = parts[later];
        std::size_t highest = over.place;
        for (const RowPart& under : parts.first(later)) {
            if (under.place > highest && under.stretch == over.stretch && under.box.overlaps(over.box))
                highest = under.place;
        }
        std::erase_if(starts, [&](std::size_t start) { return start > over.place && start <= highest; });
    }
}

/// Where rows are not alike, a start that suits one row can split a batch of the others.
std::size_t dropCostlyStarts(std::span<const RowPart> parts, std::vector<std::size_t>& starts) {
    std::size_t batches = countBatches(parts, starts);
    for (std::size_t i = starts.size(); i-- > 0;) {
        std::vector<std::size_t> others = starts;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(i));
        const std::size_t without = countBatches(parts, others);
        if (without > batches) continue;
        batches = without;
        starts = std::move(others);
    }
    return batches;
}

class SafePassSearch {
public:
    SafePassSearch(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans,
                   const Guards& guards)
        : scene_(scene),
          tree_(tree),
          spans_(spans),
          guards_(guards),
          rooms_(findRoomsBeside(spans, tree, *scene.document, guards)) {}

    /// A node's own passes must save more than the best ones below it do together.
    std::vector<RowPasses> run(const std::vector<bool>& isTaken) {
        std::vector<std::size_t> savings(tree_.size());
        std::map<NodeId, RowPasses> chosen;
        for (auto id = static_cast<NodeId>(tree_.size()); id-- > 0;) {
            if (!isTaken[id] && isWorthTrying(id)) {
                RowPasses passes(tree_, spans_, id);
                if (const std::size_t saving = makeSafe(passes); saving > savings[id]) {
                    savings[id] = saving;
                    chosen.erase(chosen.begin(), chosen.lower_bound(tree_[id].subtreeEnd));
                    chosen.emplace(id, std::move(passes));
                }
            }
            if (tree_[id].parent != noNode) savings[tree_[id].parent] += savings[id];
        }
        std::vector<RowPasses> best;
        best.reserve(chosen.size());
        for (auto& [id, passes] : chosen) best.push_back(std::move(passes));
        std::ranges::stable_sort(best, std::greater{}, [&](const RowPasses& each) { return savings[each.list()]; });
        constexpr std::size_t maxOffered = 3;
        while (best.size() > maxOffered) best.pop_back();
        return best;
    }

private:
    bool isWorthTrying(NodeId id) {
        // Each pair of parts is compared, so a long list is left to the plain passes.
        constexpr std::size_t maxNodes = 2000;
        const std::size_t nodes = tree_[id].subtreeEnd - id;
        if (!tree_[id].running || tree_[id].childCount < 2 || nodes > std::min(maxNodes, nodesLeft_)) return false;
        nodesLeft_ -= nodes;
        for (NodeId below = id; below < tree_[id].subtreeEnd; ++below) {
            if (tree_[below].description->sortingOrder != tree_[id].description->sortingOrder) return false;
        }
        return mayHoldLayerComponent(scene_, id);
    }

    /// Gives the draw calls that the passes then save.
    std::size_t makeSafe(RowPasses& passes) const {
        constexpr std::size_t maxStarts = 64;
        const std::vector<RowPart> parts = partsOf(passes);
        std::vector<std::size_t> starts = passes.starts();
        dropSwappingStarts(parts, starts);
        if (starts.empty() || starts.size() > maxStarts) return 0;
        const std::size_t before = countBatches(parts, {});
        const std::size_t after = dropCostlyStarts(parts, starts);
        passes.setStarts(std::move(starts));
        return before - std::min(before, after);
    }

    std::vector<RowPart> partsOf(const RowPasses& passes) const {
        std::vector<RowPart> parts;
        std::size_t stretch = 0;
        for (const NodeId row : tree_.childrenOf(tree_[passes.list()])) {
            for (NodeId id = row; id < tree_[row].subtreeEnd; ++id) {
                const bool isOtherRenderer = spans_[id].drawsAnything && renderableOf(scene_, id) == nullptr;
                if (tree_[id].running && (tree_[id].behind > 0 || isOtherRenderer)) {
                    ++stretch;
                    id = tree_[id].subtreeEnd - 1;
                } else if (const std::optional<WorldBox> box = roomOf(id, id == row)) {
                    parts.push_back({passes.placeOf(id), stretch, &spans_[id], *box});
                }
            }
        }
        return parts;
    }

    /// Gives nothing for a node that only holds others.
    std::optional<WorldBox> roomOf(NodeId id, bool isRow) const {
        const WorldBox everywhere{Vec2(std::numeric_limits<float>::lowest()), Vec2(std::numeric_limits<float>::max())};
        const NodeId saved = tree_[id].description->documentNode;
        if (saved == noNode) return spans_[id].box;
        const ui::Node& node = (*scene_.document)[saved];
        // A script may open a dialog in an empty node.
        if (!node.isDrawable() && node.renderer() == nullptr)
            return isRow && node.children.empty() ? std::optional(everywhere) : std::nullopt;
        if (guards_.has(saved, use::moves) || guards_.isSkipped(saved)) return everywhere;
        if (spans_[id].drawsAnything) return spans_[id].box;
        return rooms_[saved].isUnbounded ? everywhere : rooms_[saved].picture;
    }

    const LoadedScene& scene_;
    const NodeTree& tree_;
    std::span<const DrawnSpan> spans_;
    const Guards& guards_;
    std::vector<SiblingRoom> rooms_;
    /// It bounds the work in a very large scene.
    std::size_t nodesLeft_ = 50'000;
};

}  // namespace

RowPasses::RowPasses(const NodeTree& tree, std::span<const DrawnSpan> spans, NodeId list)
    : list_(list), places_(tree[list].subtreeEnd - list) {
    RowPlace root;
    for (const NodeId row : tree.childrenOf(tree[list])) {
        const DrawnSpan* previous = nullptr;
        root.add(tree, spans, row, previous);
    }
    std::size_t number = 0;
    root.forEach([&](const RowPlace& place) {
        if (place.startsPass) starts_.push_back(number);
        for (const NodeId id : place.nodes) places_[id - list] = number;
        ++number;
    });
}

std::vector<std::pair<NodeId, int>> RowPasses::orders() const {
    std::vector<std::pair<NodeId, int>> orders;
    for (NodeId id = list_; id < list_ + places_.size(); ++id) {
        if (const std::size_t pass = passAt(starts_, placeOf(id)); pass > 0)
            orders.emplace_back(id, static_cast<int>(pass));
    }
    std::ranges::stable_sort(orders, {}, [&](const auto& each) { return placeOf(each.first); });
    return orders;
}

std::vector<RowPasses> findSafePasses(const LoadedScene& scene, const NodeTree& tree, std::span<const DrawnSpan> spans,
                                      const Guards& guards, const std::vector<bool>& isTaken) {
    return SafePassSearch(scene, tree, spans, guards).run(isTaken);
}

}  // namespace quadshot
