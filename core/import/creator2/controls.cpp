#include <algorithm>

#include <glm/matrix.hpp>

#include "core/import/creator2/arrange.h"

namespace quadshot::creator {
namespace {

Vec2 carryPoint(Vec2 point, const SavedNode& from, const SavedNode& to) {
    if (&from == &to) return point;
    return glm::inverse(Mat4(to.worldMatrix())) * Vec4(transformPoint(from.worldMatrix(), Vec3(point, 0)), 1);
}

void moveTo(SavedNode& node, Vec2 point, const SavedNode& space) {
    if (node.parent != nullptr) node.position = Vec3(carryPoint(point, space, *node.parent), node.position.z);
}

void settleContent(SavedNode& content, int axis, bool scrolls) {
    const SavedNode& view = *content.parent;
    const float lowGap = content.position[axis] + content.corner()[axis] - view.corner()[axis];
    const float highGap = view.size[axis] - content.size[axis] - lowGap;
    if (content.size[axis] < view.size[axis]) {
        if (scrolls) content.position[axis] += axis == 0 ? -lowGap : highGap;
    } else {
        content.position[axis] += std::max(highGap, 0.F) - std::max(lowGap, 0.F);
    }
}

void settleScrollbar(SavedNode& bar, const SavedNode& content, int axis) {
    const SavedComponent* scrollbar = bar.find("cc.Scrollbar");
    if (scrollbar == nullptr) return;
    const SavedNode& view = *content.parent;
    const float hidden = content.size[axis] - view.size[axis];
    if ((*scrollbar)["enableAutoHide"].boolean(true) || hidden < 0) bar.color.a = 0;
    SavedNode* handle = scrollbar->node("handle");
    if (handle == nullptr || hidden <= 0) return;

    const float scrolled = view.corner()[axis] - content.position[axis] - content.corner()[axis];
    handle->anchor = Vec2(0);
    handle->size[axis] = bar.size[axis] * view.size[axis] / content.size[axis];
    Vec2 share(0.5F);
    share[axis] = std::clamp(scrolled / hidden, 0.F, 1.F);
    moveTo(*handle, bar.corner() + (bar.size - handle->size) * share, bar);
}

}  // namespace

void applyButton(SavedNode& node, const SavedComponent& button) {
    constexpr int colorTransition = 1;
    constexpr int spriteTransition = 2;
    SavedNode* chosen = button.node("target");
    SavedNode& target = chosen != nullptr ? *chosen : node;
    const bool enabled = button["interactable"].boolean(true);
    const int transition = button["transition"].integer();
    if (transition == colorTransition)
        target.color = enabled ? toColor(button["normalColor"]) : toColor(button["disabledColor"], {124, 124, 124});
    const Json& frame = button[enabled ? "normalSprite" : "disabledSprite"];
    const bool swapsFrame = transition == spriteTransition && frame.has("__uuid__");
    if (swapsFrame) target.frameOfButton = &frame;
    target.greyedByButton = !enabled && !swapsFrame && button["enableAutoGrayEffect"].boolean();
}

void applySlider(SavedNode& node, const SavedComponent& slider) {
    SavedNode* handle = slider.node("handle");
    if (handle == nullptr) return;
    const int axis = slider["direction"].integer() == 1 ? 1 : 0;
    Vec2 point(0);
    point[axis] = node.corner()[axis] + slider.number("progress", 0.5F) * node.size[axis];
    moveTo(*handle, point, node);
}

void settleScrollView(SavedNode& /*node*/, const SavedComponent& scrollView) {
    SavedNode* content = scrollView.node("content");
    if (content == nullptr || content->parent == nullptr) return;
    for (const int axis : {0, 1}) {
        settleContent(*content, axis, scrollView[axis == 0 ? "horizontal" : "vertical"].boolean(true));
        SavedNode* bar = scrollView.node(axis == 0 ? "horizontalScrollBar" : "verticalScrollBar");
        if (bar != nullptr) settleScrollbar(*bar, *content, axis);
    }
}

}  // namespace quadshot::creator
