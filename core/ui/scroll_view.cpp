#include <glm/common.hpp>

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
    const float scrolled =
        (scrollView.corner() - document.convertPoint(content.corner(), contentId, scrollViewId))[axis];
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

/// The offset from the content's top left that shows the page. Nothing if there is no such page.
std::optional<Vec2> offsetOfPage(const Document& document, const Node& content, const PageView& pageView) {
    if (!pageView.page || *pageView.page >= std::ssize(content.children)) return std::nullopt;
    const int axis = pageView.axis;
    const float view = document[content.parent].size[axis];
    Vec2 offset(0);
    offset[axis] = static_cast<float>(*pageView.page) * view;
    if (!pageView.isFree) return offset;
    const Node& page = document[content.children[static_cast<std::size_t>(*pageView.page)]];
    const float middle = page.position[axis] + page.corner()[axis] + page.size[axis] / 2 - content.corner()[axis];
    offset[axis] = (axis == 0 ? middle : content.size.y - middle) - view / 2;
    return offset;
}

void scrollTo(Node& content, const Node& view, Vec2 offset, glm::bvec2 scrolls) {
    const Vec2 room = glm::max(content.size - view.size, 0.F);
    offset = glm::clamp(offset, Vec2(0), room);
    const Vec2 corner = view.corner() + Vec2(-offset.x, view.size.y - content.size.y + offset.y);
    for (const int axis : {0, 1}) {
        if (scrolls[axis]) content.position[axis] = corner[axis] - content.corner()[axis];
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
    Node& content = document[scrollView.content];
    const auto* pageView = document[id].find<PageView>();
    const std::optional<Vec2> ofPage = pageView != nullptr ? offsetOfPage(document, content, *pageView) : std::nullopt;
    if (const std::optional<Vec2> offset = ofPage ? ofPage : scrollView.offset)
        scrollTo(content, document[content.parent], *offset, scrollView.scrolls);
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
    const auto pages = static_cast<int>(content.children.size());
    const int page = pageView.page.value_or(0);
    if (pageView.indicator != noNode) addDots(document, pageView.indicator, pages, page < pages ? page : 0);
}

}  // namespace quadshot::ui
