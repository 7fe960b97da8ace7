#include "core/ui/arrange.h"

namespace quadshot::ui {
namespace {

void settleAxis(Node& content, const Node& view, int axis, bool scrolls) {
    const float lowGap = content.position[axis] + content.corner()[axis] - view.corner()[axis];
    const float highGap = view.size[axis] - content.size[axis] - lowGap;
    if (content.size[axis] < view.size[axis]) {
        if (scrolls) content.position[axis] += axis == 0 ? -lowGap : highGap;
    } else {
        content.position[axis] += std::max(highGap, 0.F) - std::max(lowGap, 0.F);
    }
}

void showOrHide(Document& document, Node& bar, const Scrollbar& scrollbar, float pastView) {
    if (!document.engine->ui.scrollbarFadesSprites) {
        if (scrollbar.autoHides || pastView < 0) bar.color.a = 0;
        return;
    }
    if (scrollbar.handle == noNode) return;
    for (Node* part : {&bar, &document[scrollbar.handle]}) {
        if (part->hasColor) part->color.a = scrollbar.autoHides || pastView <= 0 ? 0 : 255;
    }
}

/// The view decides whether the bar shows, but its handle is measured by the ScrollView's own node.
void settleScrollbar(Document& document, NodeId barId, NodeId scrollViewId, NodeId contentId, int axis) {
    Node& bar = document[barId];
    const auto* scrollbar = bar.find<Scrollbar>();
    if (scrollbar == nullptr) return;
    const Node& content = document[contentId];
    const Node& scrollView = document[scrollViewId];
    showOrHide(document, bar, *scrollbar, content.size[axis] - document[content.parent].size[axis]);
    const float hidden = content.size[axis] - scrollView.size[axis];
    if (scrollbar->handle == noNode || hidden <= 0) return;

    Node& handle = document[scrollbar->handle];
    const float scrolled = (scrollView.corner() - document.carryPoint(content.corner(), contentId, scrollViewId))[axis];
    handle.anchor = Vec2(0);
    handle.size[axis] = bar.size[axis] * scrollView.size[axis] / content.size[axis];
    Vec2 share(0.5F);
    share[axis] = std::clamp(scrolled / hidden, 0.F, 1.F);
    document.moveTo(scrollbar->handle, bar.corner() + (bar.size - handle.size) * share, barId);
}

/// So that the first page and the last can be in the middle of the view.
void padForFreePages(Document& document, Node& content, int axis) {
    auto* layout = content.find<Layout>();
    if (layout == nullptr || content.children.empty()) return;
    const auto roomBeside = [&](NodeId page) {
        return (document[content.parent].size[axis] - document[page].size[axis]) / 2;
    };
    (axis == 0 ? layout->lowPadding : layout->highPadding)[axis] = roomBeside(content.children.front());
    (axis == 0 ? layout->highPadding : layout->lowPadding)[axis] = roomBeside(content.children.back());
}

void addDots(Document& document, NodeId id, int pages, int current) {
    Node& node = document[id];
    if (node.find<PageIndicator>() == nullptr) return;
    if (node.find<Layout>() == nullptr) node.components.emplace_back(Layout());
    const PageIndicator& indicator = *node.find<PageIndicator>();
    Layout& layout = *node.find<Layout>();
    layout.type = indicator.axis == 0 ? Layout::Type::Horizontal : Layout::Type::Vertical;
    layout.resize = Layout::Resize::Container;
    layout.spacing[indicator.axis] = indicator.spacing;

    Sprite sprite;
    sprite.origin = indicator.origin;
    sprite.frame = indicator.frame;
    sprite.sizeMode = Sprite::SizeMode::Custom;
    for (int page = 0; page < pages; ++page) {
        Node& dot = document[document.spawnNode(id, "dot")];
        dot.size = indicator.cellSize;
        dot.color.a = page == current ? 255 : 127;
        dot.components.emplace_back(sprite);
    }
}

}  // namespace

void settleContent(Document& document, const ScrollView& scrollView) {
    if (scrollView.content == noNode || document[scrollView.content].parent == noNode) return;
    Node& content = document[scrollView.content];
    for (const int axis : {0, 1}) settleAxis(content, document[content.parent], axis, scrollView.scrolls[axis]);
}

void apply(Document& document, NodeId id, const ScrollView& scrollView) {
    if (scrollView.content == noNode || document[scrollView.content].parent == noNode) return;
    settleContent(document, scrollView);
    for (const int axis : {0, 1}) {
        const NodeId bar = scrollView.scrollbars.at(static_cast<std::size_t>(axis));
        // A bar that is named twice follows the horizontal axis.
        if (bar != noNode && (axis == 0 || bar != scrollView.scrollbars[0]))
            settleScrollbar(document, bar, id, scrollView.content, axis);
    }
}

void apply(Document& document, NodeId id, const PageView& pageView) {
    const auto* scrollView = document[id].find<ScrollView>();
    if (scrollView == nullptr || scrollView->content == noNode || document[scrollView->content].parent == noNode)
        return;
    Node& content = document[scrollView->content];
    if (pageView.isFree) padForFreePages(document, content, pageView.axis);
    if (pageView.indicator != noNode)
        addDots(document, pageView.indicator, static_cast<int>(content.children.size()), pageView.page);
}

}  // namespace quadshot::ui
