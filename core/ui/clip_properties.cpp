#include <algorithm>
#include <array>

#include "core/ui/arrange.h"
#include "core/ui/clip.h"
#include "core/ui/setters.h"

namespace quadshot::ui {
namespace {

float numberOf(const KeyValue& value) {
    return static_cast<float>(value.numbers.x);
}

template <auto Member, int Axis>
void setAxis(Document& document, NodeId id, const KeyValue& value) {
    (document[id].*Member)[Axis] = numberOf(value);
}

template <auto Member>
void setVector(Document& document, NodeId id, const KeyValue& value) {
    document[id].*Member = Vec3(value.numbers);
}

template <typename Part>
void setEnabled(Document& document, NodeId id, const KeyValue& value) {
    if (auto* part = document[id].findAny<Part>()) part->enabled = value.numbers.x != 0;
}

template <int Axis, Widget::Margin Widget::Axis::*Margin>
void setMargin(Document& document, NodeId id, const KeyValue& value) {
    if (auto* widget = document[id].findAny<Widget>()) (widget->axes[Axis].*Margin).amount = numberOf(value);
}

template <int Axis>
void setSpacing(Document& document, NodeId id, const KeyValue& value) {
    if (auto* layout = document[id].findAny<Layout>()) layout->spacing[Axis] = numberOf(value);
}

template <float SpriteFill::*Member>
void setFill(Document& document, NodeId id, const KeyValue& value) {
    if (auto* sprite = document[id].findAny<Sprite>()) sprite->fill.*Member = std::clamp(numberOf(value), -1.F, 1.F);
}

Color colorOf(const KeyValue& value) {
    const glm::vec<4, std::uint8_t> bytes(glm::clamp(value.numbers, 0.0, 255.0));
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

void setClockwiseAngle(Document& document, NodeId id, const KeyValue& value) {
    document[id].angles = Vec3(0, 0, -numberOf(value));
}

void setAngle(Document& document, NodeId id, const KeyValue& value) {
    document[id].angles = Vec3(0, 0, numberOf(value));
}

void setFadedOpacity(Document& document, NodeId id, const KeyValue& value) {
    // The engine keeps the fraction, so only 0 itself removes the node.
    setOpacity(document, id, value.numbers.x > 0 ? std::max<std::uint8_t>(colorOf(value).r, 1) : 0);
}

void setTintOfKey(Document& document, NodeId id, const KeyValue& value) {
    setColor(document, id, colorOf(value));
}

void setActiveUnlessPinned(Document& document, NodeId id, const KeyValue& value) {
    if (!document[id].pinned.active) document[id].active = value.numbers.x != 0;
}

void setFrameOfKey(Document& document, NodeId id, const KeyValue& value) {
    setSpriteFrame(document, id, value.frame);
}

void setLabelText(Document& document, NodeId id, const KeyValue& value) {
    if (auto* label = document[id].findAny<Label>()) label->text = value.text;
}

void setFontSize(Document& document, NodeId id, const KeyValue& value) {
    if (auto* label = document[id].findAny<Label>()) label->fontSize = numberOf(value);
}

void setProgressOfKey(Document& document, NodeId id, const KeyValue& value) {
    setProgress(document, id, numberOf(value));
}

}  // namespace

const AnimatedProperty* AnimatedProperty::named(std::string_view name) {
    static constexpr auto all = std::to_array<AnimatedProperty>({
        {"position", Kind::Point, Effect::Moves, setVector<&Node::position>},
        {"x", Kind::Number, Effect::Moves, setAxis<&Node::position, 0>},
        {"y", Kind::Number, Effect::Moves, setAxis<&Node::position, 1>},
        {"z", Kind::Number, Effect::None, setAxis<&Node::position, 2>},
        {"scale", Kind::Scale, Effect::Moves, setVector<&Node::scale>},
        {"scaleX", Kind::Number, Effect::Moves, setAxis<&Node::scale, 0>},
        {"scaleY", Kind::Number, Effect::Moves, setAxis<&Node::scale, 1>},
        {"scaleZ", Kind::Number, Effect::None, setAxis<&Node::scale, 2>},
        {"angle", Kind::Number, Effect::None, setAngle},
        {"rotation", Kind::Number, Effect::None, setClockwiseAngle},
        {"eulerAngles", Kind::Point, Effect::None, setVector<&Node::angles>},
        {"skewX", Kind::Number, Effect::None, setAxis<&Node::skew, 0>},
        {"skewY", Kind::Number, Effect::None, setAxis<&Node::skew, 1>},
        {"width", Kind::Number, Effect::Resizes, setAxis<&Node::size, 0>},
        {"height", Kind::Number, Effect::Resizes, setAxis<&Node::size, 1>},
        {"anchorX", Kind::Number, Effect::Resizes, setAxis<&Node::anchor, 0>},
        {"anchorY", Kind::Number, Effect::Resizes, setAxis<&Node::anchor, 1>},
        {"opacity", Kind::Number, Effect::None, setFadedOpacity},
        {"color", Kind::Color, Effect::None, setTintOfKey},
        {"active", Kind::Flag, Effect::Resizes, setActiveUnlessPinned},
        {"Sprite.spriteFrame", Kind::Frame, Effect::Resizes, setFrameOfKey},
        {"Sprite.enabled", Kind::Flag, Effect::None, setEnabled<Sprite>},
        {"Sprite.fillStart", Kind::Number, Effect::None, setFill<&SpriteFill::start>},
        {"Sprite.fillRange", Kind::Number, Effect::None, setFill<&SpriteFill::range>},
        {"Label.string", Kind::Text, Effect::Resizes, setLabelText},
        {"Label.fontSize", Kind::Number, Effect::Resizes, setFontSize},
        {"Label.enabled", Kind::Flag, Effect::Resizes, setEnabled<Label>},
        {"Widget.left", Kind::Number, Effect::Moves, setMargin<0, &Widget::Axis::low>},
        {"Widget.horizontalCenter", Kind::Number, Effect::Moves, setMargin<0, &Widget::Axis::center>},
        {"Widget.right", Kind::Number, Effect::Moves, setMargin<0, &Widget::Axis::high>},
        {"Widget.bottom", Kind::Number, Effect::Moves, setMargin<1, &Widget::Axis::low>},
        {"Widget.verticalCenter", Kind::Number, Effect::Moves, setMargin<1, &Widget::Axis::center>},
        {"Widget.top", Kind::Number, Effect::Moves, setMargin<1, &Widget::Axis::high>},
        {"Widget.enabled", Kind::Flag, Effect::Resizes, setEnabled<Widget>},
        {"Layout.spacingX", Kind::Number, Effect::Resizes, setSpacing<0>},
        {"Layout.spacingY", Kind::Number, Effect::Resizes, setSpacing<1>},
        {"Layout.enabled", Kind::Flag, Effect::Resizes, setEnabled<Layout>},
        {"ProgressBar.progress", Kind::Number, Effect::Resizes, setProgressOfKey},
    });
    const auto found = std::ranges::find(all, name, &AnimatedProperty::name);
    return found != all.end() ? &*found : nullptr;
}

}  // namespace quadshot::ui
