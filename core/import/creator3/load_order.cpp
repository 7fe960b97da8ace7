#include "core/import/creator3/load_order.h"

#include <glm/matrix.hpp>

#include "core/ui/arrange.h"

namespace quadshot::creator3 {
namespace {

/// Gives the nodes for which `test(node)` holds.
template <typename Test>
std::vector<NodeId> nodesWhere(const ui::Document& document, std::span<const NodeId> nodes, Test test) {
    std::vector<NodeId> found;
    std::ranges::copy_if(nodes, std::back_inserter(found), [&](NodeId id) { return test(document[id]); });
    return found;
}

bool hasBitmapFont(const ui::Node& node) {
    const auto* label = node.find<ui::Label>();
    return label != nullptr && label->font.asset && label->font.asset->kind != ui::FontAsset::Kind::TrueType;
}

/// It gets no sprite and no disabled look until it changes state.
bool isButtonThatActs(const ui::Node& node) {
    const auto* button = node.find<ui::Button>();
    return button != nullptr && button->interactable && button->transition == ui::Button::Transition::Color;
}

void arrangeEditBoxes(ui::Document& document, std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) {
        if (const auto* editBox = document[id].find<ui::EditBox>()) ui::arrangeEditBox(document, id, *editBox);
    }
}

void placeScrollContents(ui::Document& document, std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) {
        const auto* scrollView = document[id].find<ui::ScrollView>();
        if (scrollView == nullptr || scrollView->content == noNode) continue;
        ui::applyAll<ui::Layout>(document, std::array{scrollView->content});
        ui::settleContent(document, *scrollView);
    }
}

void alignCameras(ui::Document& document, std::span<const NodeId> nodes, const ui::Screen& screen) {
    constexpr float cameraZ = 1000;
    for (const NodeId id : nodes) {
        const auto* root = document[id].find<ui::RenderRoot>();
        if (root == nullptr || root->alignedCamera == noNode) continue;
        ui::Node& holder = document[root->alignedCamera];
        auto* camera = holder.find<ui::Camera>();
        if (camera == nullptr) continue;
        camera->orthoSize = screen.shown.y / 2;
        holder.position = glm::inverse(Mat4(document.worldMatrix(holder.parent))) *
                          Vec4(Vec2(document.worldMatrix(id)[3]), cameraZ, 1);
    }
}

}  // namespace

void runFirstFrames(ui::Document& document, ui::Lowering& lowering, const ui::Screen& screen) {
    std::vector<NodeId> nodes = document.activeNodes();
    ui::applyAll<ui::Widget>(document, nodesWhere(document, nodes, [](const ui::Node& node) {
                                 return node.find<ui::RenderRoot>() != nullptr;
                             }));
    ui::applySafeAreas(document, nodes, screen);
    ui::applyAll<ui::Button>(document, nodesWhere(document, nodes, isButtonThatActs));
    ui::applyAll<ui::Slider>(document, nodes);
    ui::applyAll<ui::EditBox>(document, nodes);
    arrangeEditBoxes(document, nodes);
    ui::applyAll<ui::ProgressBar>(document, nodes);
    ui::applyAll<ui::PageView>(document, nodes);
    ui::applyAll<ui::ToggleContainer>(document, nodes);
    ui::applyAll<ui::Toggle>(document, nodes);

    lowering.layOutRichTexts(document.activeNodes());
    nodes = document.activeNodes();
    lowering.sizeLabels(nodesWhere(document, nodes, hasBitmapFont));
    placeScrollContents(document, nodes);
    ui::applyAll<ui::Widget>(document, nodes);

    const std::vector<NodeId> following = ui::withWidgetsThatFollow(document, nodes);
    const std::vector<NodeId> innermostFirst(nodes.rbegin(), nodes.rend());
    ui::repeatUntilAtRest(document, nodes, [&](int /*frame*/) {
        ui::applyAll<ui::Widget>(document, following);
        arrangeEditBoxes(document, nodes);
        ui::applyAll<ui::Layout>(document, innermostFirst);
        ui::applyAll<ui::Layout>(document, nodes);
        placeScrollContents(document, nodes);
        lowering.sizeLabels(nodes);
    });
    ui::applyAll<ui::ScrollView>(document, nodes);
    alignCameras(document, nodes, screen);
}

}  // namespace quadshot::creator3
