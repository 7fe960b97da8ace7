#include <utility>

#include "core/base/text.h"
#include "core/ui/arrange.h"

namespace quadshot::ui {
namespace {

std::string displayedText(const EditBox& editBox) {
    std::u32string text = toCodePoints(editBox.text);
    for (std::size_t i = 0; i < text.size(); ++i) {
        using enum EditBox::InputFlag;
        const bool isCapital = editBox.inputFlag == AllCapitals || (editBox.inputFlag == CapitalSentence && i == 0) ||
                               (editBox.inputFlag == CapitalWords && (i == 0 || text[i - 1] == ' '));
        if (isCapital && text[i] >= 'a' && text[i] <= 'z') text[i] -= 'a' - 'A';
        if (editBox.inputFlag == Password) text[i] = U'●';
    }
    return toUtf8(text);
}

void setActive(Document& document, NodeId id, bool active) {
    if (id != noNode && !document[id].pinned.active) document[id].active = active;
}

/// What a state sets comes after the engine has loaded the node, and so stays.
void hideAsSaved(Document& document, NodeId id) {
    if (id != noNode && document[id].origin.of("active").file == document[id].origin.object.file)
        setActive(document, id, false);
}

}  // namespace

void apply(Document& document, NodeId id, const Button& button) {
    Node& target = document[button.target != noNode ? button.target : id];
    if (button.transition == Button::Transition::Color && target.hasColor && !target.pinned.color)
        target.color = button.interactable ? button.normalColor : button.disabledColor;

    const AssetRef<FrameAsset>& frame = button.interactable ? button.normalFrame : button.disabledFrame;
    const bool swapsFrame = button.transition == Button::Transition::Sprite && frame.isSet();
    for (Component& component : target.components) {
        auto* sprite = std::get_if<Sprite>(&component);
        if (sprite == nullptr || !sprite->enabled) continue;
        if (swapsFrame && (frame.asset || !sprite->frame.asset)) {
            target.pinned.size = target.pinned.size && sprite->frame.asset == frame.asset;
            sprite->frame = frame;
        } else if (swapsFrame && frame.problem) {
            // The sprite keeps its own frame, so nothing is left out.
            target.problems.push_back({Warning::BrokenReference, frame.problem->message, frame.problem->at});
        }
        sprite->greyedByButton = !button.interactable && !swapsFrame && button.greysWhenDisabled;
    }
    const auto* toggle = document[id].find<Toggle>();
    auto* mark =
        toggle != nullptr && toggle->checkMark != noNode ? document[toggle->checkMark].find<Sprite>() : nullptr;
    if (mark != nullptr) mark->greyedByButton = !button.interactable && button.greysWhenDisabled;
}

void apply(Document& document, NodeId id, const Slider& slider) {
    if (slider.handle == noNode) return;
    const Node& node = document[id];
    Vec2 point(0);
    point[slider.axis] = node.corner()[slider.axis] + slider.progress * node.size[slider.axis];
    if (document.engine->ui.sliderCentersHandle) {
        document.moveTo(slider.handle, point, id);
    } else {
        document[slider.handle].position[slider.axis] = point[slider.axis];
    }
}

void apply(Document& document, NodeId /*id*/, const ProgressBar& progressBar) {
    if (progressBar.bar == noNode) return;
    Node& bar = document[progressBar.bar];
    auto* sprite = bar.find<Sprite>();
    const bool fills = progressBar.mode == ProgressBar::Mode::Filled;
    if (sprite == nullptr || fills != (sprite->type == Sprite::Type::Filled)) return;
    const float length = progressBar.totalLength * std::clamp(progressBar.progress, 0.F, 1.F);
    if (fills) {
        sprite->fill.range = progressBar.reverse ? -length : length;
        return;
    }

    // The anchor goes to the end that the bar grows from, and the bar moves so that at full length it would stay put.
    const int axis = progressBar.mode == ProgressBar::Mode::Vertical ? 1 : 0;
    Vec2 anchor(0.5F);
    anchor[axis] = progressBar.reverse ? 1 : 0;
    bar.size[axis] = progressBar.totalLength;
    bar.position += Vec3((anchor - bar.anchor) * bar.size, 0);
    bar.anchor = anchor;
    bar.size[axis] = length;
}

void apply(Document& document, NodeId /*id*/, const Toggle& toggle) {
    setActive(document, toggle.checkMark, toggle.checked);
}

void turnToggle(Document& document, Toggle& toggle, bool checked) {
    if (std::exchange(toggle.checked, checked) != checked && !document.engine->ui.togglesActOnLoad)
        setActive(document, toggle.checkMark, checked);
}

void apply(Document& document, NodeId id, const ToggleContainer& container) {
    std::vector<Toggle*> toggles;
    for (const NodeId child : document[id].children) {
        if (auto* toggle = document[child].find<Toggle>()) toggles.push_back(toggle);
    }
    auto chosen = std::ranges::find_if(toggles, &Toggle::checked);
    // On loading, it hides the mark of each toggle after the first that is checked, whether or not that one changes.
    for (auto later = chosen; later != toggles.end() && ++later != toggles.end();)
        hideAsSaved(document, (*later)->checkMark);
    if (chosen == toggles.end() && !container.allowsSwitchOff) chosen = toggles.begin();
    for (auto toggle = toggles.begin(); toggle != toggles.end(); ++toggle)
        turnToggle(document, **toggle, toggle == chosen);
}

void apply(Document& document, NodeId /*id*/, const EditBox& editBox) {
    setActive(document, editBox.placeholderLabel, editBox.text.empty());
    setActive(document, editBox.textLabel, !editBox.text.empty());
    if (editBox.textLabel == noNode) return;
    if (auto* label = document[editBox.textLabel].find<Label>()) label->text = displayedText(editBox);
}

void arrangeEditBox(Document& document, NodeId id, const EditBox& editBox) {
    constexpr float leftPadding = 2;
    Node& box = document[id];
    if (auto* sprite = box.find<Sprite>()) {
        sprite->type = Sprite::Type::Sliced;
        sprite->frame = editBox.background;
    }
    for (const NodeId part : {editBox.textLabel, editBox.placeholderLabel}) {
        if (part == noNode) continue;
        Node& node = document[part];
        node.size = box.size - Vec2(leftPadding, 0);
        node.position = Vec3(box.corner() + Vec2(leftPadding, box.size.y), node.position.z);
        auto* label = node.find<Label>();
        if (label == nullptr) continue;
        label->wraps = editBox.isMultiline;
        if (editBox.isMultiline && part == editBox.textLabel) label->verticalAlign = Align::Start;
    }
}

void apply(Document& document, NodeId id, const Sprite& sprite) {
    if (sprite.sizeMode == Sprite::SizeMode::Custom || !sprite.frame.asset || document[id].pinned.size) return;
    const FrameLayout& layout = sprite.frame.asset->layout;
    document[id].size = sprite.sizeMode == Sprite::SizeMode::Raw ? layout.sourceSize : layout.rect.size();
}

}  // namespace quadshot::ui
