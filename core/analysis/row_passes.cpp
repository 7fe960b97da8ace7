#include "core/analysis/row_passes.h"

#include <algorithm>
#include <functional>

#include "core/scene/row_names.h"

namespace quadshot {
namespace {

/// These are the nodes that have one place in their rows.
struct RowPlace {
    std::vector<NodeId> nodes;
    bool startsPass = false;
    std::vector<RowPlace> children;

    void add(const NodeTree& tree, std::span<const DrawnSpan> spans, RowPasses::Masks masks, NodeId id,
             const DrawnSpan*& previous) {
        static const DrawnSpan ofMask{.drawsAnything = true};
        nodes.push_back(id);
        const bool isWhole = masks == RowPasses::Masks::Whole && partKindOf(tree, id) == PartKind::Mask;
        if (const DrawnSpan& span = isWhole ? ofMask : spans[id]; span.drawsAnything) {
            if (previous != nullptr && !previous->last.joins(span.first)) startsPass = true;
            previous = &span;
        }
        if (isWhole) return;
        const std::span<const NodeId> below = tree.childrenOf(tree[id]);
        children.resize(std::max(children.size(), below.size()));
        for (std::size_t i = 0; i < below.size(); ++i) children[i].add(tree, spans, masks, below[i], previous);
    }

    void forEach(const std::function<void(const RowPlace&)>& visit) const {
        visit(*this);
        for (const RowPlace& child : children) child.forEach(visit);
    }
};

std::size_t passAt(std::span<const std::size_t> starts, std::size_t place) {
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, place) - starts.begin());
}

}  // namespace

RowPasses::RowPasses(const NodeTree& tree, std::span<const DrawnSpan> spans, NodeId list, Masks masks,
                     std::string_view rowNames)
    : list_(list), places_(tree[list].subtreeEnd - list) {
    RowPlace root;
    for (const NodeId row : tree.childrenOf(tree[list])) {
        const DrawnSpan* previous = nullptr;
        if (isNameOfRow(tree[row].description->name, rowNames)) root.add(tree, spans, masks, row, previous);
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

}  // namespace quadshot
