#include "core/import/studio/layout.h"

#include "core/ui/graft.h"

namespace quadshot::studio {
namespace {

using Edge = LayoutAxis::Edge;

float lengthOn(const LayoutAxis& axis, float room, float length) {
    if (axis.edge == Edge::Both && axis.stretches) return std::max(room - axis.lowMargin - axis.highMargin, 0.F);
    return axis.usesSize || axis.stretches ? room * axis.sizeShare : length;
}

float positionOn(const LayoutAxis& axis, float room, float length, float anchor, float position) {
    if (axis.edge == Edge::High) return room - axis.highMargin - (1 - anchor) * length;
    if (axis.edge == Edge::Low || axis.stretches) return axis.lowMargin + anchor * length;
    return axis.usesPosition || axis.edge == Edge::Both ? room * axis.positionShare : position;
}

/// Its box, from its anchor. A Node file has no size, so a row that a state makes of one has that of its children.
Rect boxOfItem(const ui::Document& document, const ui::Node& item) {
    Vec2 low = item.corner();
    Vec2 high = low + item.size;
    if (item.size == Vec2(0) && !savedOf(item).isWidget()) {
        for (const NodeId id : item.children) {
            const ui::Node& child = document[id];
            const Rect box = boundsOf(child.localMatrix(), child.corner(), child.size);
            low = id == item.children[0] ? box.origin() : glm::min(low, box.origin());
            high = id == item.children[0] ? box.origin() + box.size() : glm::max(high, box.origin() + box.size());
        }
    }
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

/// The inner node grows with its view, and never shrinks.
Vec2 grownInnerSize(const ui::Node& view) {
    const SavedNode& saved = savedOf(view);
    return glm::max(glm::max(saved.panel.innerSize, saved.base.size), view.size);
}

void placeItems(ui::Document& document, NodeId id) {
    const PanelOptions& list = savedOf(document[id]).panel;
    const Vec2 inner = innerSizeOf(document, id);
    const int along = list.axis;
    const int across = 1 - along;
    float taken = 0;
    for (const NodeId child : document[id].children) {
        ui::Node& item = document[child];
        const Rect box = boxOfItem(document, item);
        const Vec2 size = box.size() * glm::abs(Vec2(item.scale));
        Vec2 corner(0);
        corner[along] = along == 0 ? taken : inner.y - taken - size.y;
        corner[across] = (inner[across] - size[across]) * list.across;
        item.position = Vec3(corner - box.origin() * glm::abs(Vec2(item.scale)), 0);
        taken += size[along] + list.gap;
    }
}

class LayoutPass {
public:
    LayoutPass(ui::Document& document, const std::vector<bool>& isSizedByText)
        : document_(document), isSizedByText_(isSizedByText) {}

    /// Outside the pass, only the pages of a PageView and what is on them follow their Layout.
    void visit(NodeId id, bool isInPass) {
        const ui::Node& parent = document_[id];
        const SavedNode& saved = savedOf(parent);
        const Vec2 room = saved.scrolls() ? grownInnerSize(parent) : parent.size;
        for (const NodeId child : parent.children) {
            const auto& layout = savedOf(document_[child]).base.layout;
            const bool isPage = saved.kind == Class::PageView;
            if (isPage) {
                document_[child].size = parent.size;
            } else if (isInPass && layout) {
                follow(child, *layout, room);
            }
            visit(child, isPage || (isInPass && layout));
        }
        if (saved.isList()) placeItems(document_, id);
    }

private:
    void follow(NodeId id, const std::array<LayoutAxis, 2>& layout, Vec2 room) {
        ui::Node& node = document_[id];
        for (const int i : {0, 1}) {
            const LayoutAxis& axis = layout.at(static_cast<std::size_t>(i));
            if (!isSizedByText_[id]) node.size[i] = lengthOn(axis, room[i], node.size[i]);
            node.position[i] = positionOn(axis, room[i], node.size[i], node.anchor[i], node.position[i]);
        }
    }

    ui::Document& document_;
    const std::vector<bool>& isSizedByText_;
};

}  // namespace

void layOut(ui::Document& document, Vec2 frame, const SizeOfText& sizeOfText) {
    ui::Node& top = document[ui::Document::top];
    top.size = frame;
    top.anchor = Vec2(0);
    std::vector<bool> isSizedByText(document.size());
    for (const NodeId id : ui::subtreeOf(document, ui::Document::top)) {
        const std::optional<Vec2> size = id != ui::Document::top ? sizeOfText(id) : std::nullopt;
        isSizedByText[id] = size.has_value();
        if (size) document[id].size = *size;
    }
    for (const NodeId id : top.children) {
        ui::Node& root = document[id];
        const bool isScreen = root.size != Vec2(0);
        if (isScreen) {
            root.size = frame;
        } else {
            root.position = Vec3(frame / 2.F, 0);
        }
        LayoutPass(document, isSizedByText).visit(id, isScreen);
    }
}

Vec2 innerSizeOf(const ui::Document& document, NodeId id) {
    const ui::Node& view = document[id];
    const SavedNode& saved = savedOf(view);
    if (!saved.isList()) return grownInnerSize(view);
    Vec2 needed(0);
    const int along = saved.panel.axis;
    for (const NodeId child : view.children)
        needed[along] +=
            boxOfItem(document, document[child]).size()[along] + (child != view.children[0] ? saved.panel.gap : 0);
    return glm::max(needed, view.size);
}

Vec2 originOfChildren(const ui::Document& document, NodeId id) {
    const ui::Node& node = document[id];
    const auto* view = node.find<ui::ScrollView>();
    if (view == nullptr) return Vec2(0);
    const Vec2 spare = innerSizeOf(document, id) - node.size;
    Vec2 scrolled = view->offset.value_or(Vec2(0));
    if (const auto* pages = node.find<ui::PageView>();
        pages != nullptr && pages->page && *pages->page < std::ssize(node.children))
        scrolled.x = static_cast<float>(*pages->page) * node.size.x;
    scrolled = glm::min(glm::max(scrolled, 0.F), spare);
    return {-scrolled.x, scrolled.y - spare.y};
}

void settleBases(ui::Document& document) {
    for (const NodeId id : ui::subtreeOf(document, ui::Document::top)) {
        const Vec2 base = document[id].corner() + originOfChildren(document, id);
        for (const NodeId child : document[id].children) document[child].base = base;
    }
}

}  // namespace quadshot::studio
