#include <glm/matrix.hpp>

#include "core/ui/arrange.h"

namespace quadshot::ui {
namespace {

Vec2 carryPoint(const Document& document, Vec2 point, NodeId from, NodeId to) {
    if (from == to) return point;
    const Vec3 world = transformPoint(document.worldMatrix(from), Vec3(point, 0));
    return glm::inverse(Mat4(document.worldMatrix(to))) * Vec4(world, 1);
}

/// `point` is in the space of the node `space`.
void moveTo(Document& document, NodeId id, Vec2 point, NodeId space) {
    Node& node = document[id];
    if (node.parent != noNode) node.position = Vec3(carryPoint(document, point, space, node.parent), node.position.z);
}

void settleContent(Node& content, const Node& view, int axis, bool scrolls) {
    const float lowGap = content.position[axis] + content.corner()[axis] - view.corner()[axis];
    const float highGap = view.size[axis] - content.size[axis] - lowGap;
    if (content.size[axis] < view.size[axis]) {
        if (scrolls) content.position[axis] += axis == 0 ? -lowGap : highGap;
    } else {
        content.position[axis] += std::max(highGap, 0.F) - std::max(lowGap, 0.F);
    }
}

/// The view decides whether the bar shows, but its handle is measured by the ScrollView's own node.
void settleScrollbar(Document& document, NodeId barId, NodeId scrollViewId, NodeId contentId, int axis) {
    Node& bar = document[barId];
    const auto* scrollbar = bar.find<Scrollbar>();
    if (scrollbar == nullptr) return;
    const Node& content = document[contentId];
    const Node& scrollView = document[scrollViewId];
    if (scrollbar->autoHides || content.size[axis] < document[content.parent].size[axis]) bar.color.a = 0;
    const float hidden = content.size[axis] - scrollView.size[axis];
    if (scrollbar->handle == noNode || hidden <= 0) return;

    Node& handle = document[scrollbar->handle];
    const float scrolled =
        (scrollView.corner() - carryPoint(document, content.corner(), contentId, scrollViewId))[axis];
    handle.anchor = Vec2(0);
    handle.size[axis] = bar.size[axis] * scrollView.size[axis] / content.size[axis];
    Vec2 share(0.5F);
    share[axis] = std::clamp(scrolled / hidden, 0.F, 1.F);
    moveTo(document, scrollbar->handle, bar.corner() + (bar.size - handle.size) * share, barId);
}

}  // namespace

void apply(Document& document, NodeId id, const Button& button) {
    Node& target = document[button.target != noNode ? button.target : id];
    if (button.transition == Button::Transition::Color)
        target.color = button.interactable ? button.normalColor : button.disabledColor;

    const AssetRef<FrameAsset>& frame = button.interactable ? button.normalFrame : button.disabledFrame;
    const bool swapsFrame = button.transition == Button::Transition::Sprite && frame.isSet();
    for (Component& component : target.components) {
        auto* sprite = std::get_if<Sprite>(&component);
        if (sprite == nullptr || !sprite->enabled) continue;
        if (swapsFrame && (frame.asset || !sprite->frame.asset)) {
            sprite->frame = frame;
        } else if (swapsFrame && frame.problem) {
            // The sprite keeps its own frame, so nothing is left out.
            target.problems.push_back({Warning::BrokenReference, frame.problem->message, frame.problem->at});
        }
        sprite->greyedByButton = !button.interactable && !swapsFrame && button.greysWhenDisabled;
    }
}

void apply(Document& document, NodeId id, const Slider& slider) {
    if (slider.handle == noNode) return;
    const Node& node = document[id];
    Vec2 point(0);
    point[slider.axis] = node.corner()[slider.axis] + slider.progress * node.size[slider.axis];
    moveTo(document, slider.handle, point, id);
}

void apply(Document& document, NodeId id, const ScrollView& scrollView) {
    if (scrollView.content == noNode || document[scrollView.content].parent == noNode) return;
    Node& content = document[scrollView.content];
    for (const int axis : {0, 1}) {
        settleContent(content, document[content.parent], axis, scrollView.scrolls[axis]);
        const NodeId bar = scrollView.scrollbars.at(static_cast<std::size_t>(axis));
        if (bar != noNode) settleScrollbar(document, bar, id, scrollView.content, axis);
    }
}

void apply(Document& document, NodeId id, const Sprite& sprite) {
    if (sprite.sizeMode == Sprite::SizeMode::Custom || !sprite.frame.asset) return;
    const FrameLayout& layout = sprite.frame.asset->layout;
    document[id].size = sprite.sizeMode == Sprite::SizeMode::Raw ? layout.sourceSize : layout.rect.size();
}

}  // namespace quadshot::ui
