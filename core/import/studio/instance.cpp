#include "core/import/studio/instance.h"

#include <fmt/format.h>

#include "core/base/invariant.h"
#include "core/base/text.h"

namespace quadshot::studio {
namespace {

std::string describeAxis(const LayoutAxis& axis) {
    constexpr std::array<std::string_view, 4> edges{"no edge", "low edge", "high edge", "both edges"};
    std::string words(edges.at(static_cast<std::size_t>(axis.edge)));
    if (axis.stretches) words += ", stretched";
    if (axis.usesPosition) words += ", position in percent";
    if (axis.usesSize) words += ", size in percent";
    return words;
}

std::string describeTimeline(const SavedTimeline& timeline) {
    std::size_t keys = 0;
    for (const TimelineTrack& track : timeline.tracks) keys += track.values.keys.size();
    return fmt::format("{} ({:08x})", counted(keys, "key"), timeline.fingerprint);
}

}  // namespace

std::vector<std::pair<std::string, std::string>> Instance::describe() const {
    std::vector<std::pair<std::string, std::string>> values;
    const auto add = [&](std::string name, bool isSet, std::string value) {
        if (isSet) values.emplace_back(std::move(name), std::move(value));
    };
    const PanelOptions& panel = saved->panel;
    constexpr std::array<std::string_view, picture::count> pictureNames{"", "disabled picture", "mark", "second mark"};
    for (std::size_t i = picture::disabled; i < picture::count; ++i)
        add(std::string(pictureNames.at(i)), pictures.at(i).isSet(), saved->pictures.at(i).path);
    add("file", !saved->file.empty(), saved->file);
    add("flip", glm::any(saved->base.flipped),
        fmt::format("{}{}", saved->base.flipped.x ? "x" : "", saved->base.flipped.y ? "y" : ""));
    const Rect caps = saved->caps.value_or(Rect{});
    add("9-slice", saved->caps.has_value(), fmt::format("[{}, {}, {}, {}]", caps.x, caps.y, caps.width, caps.height));
    add("text colour", saved->text.color != white, toHex(saved->text.color));
    add("direction", saved->fromRight, "right to left");
    add("placeholder", !saved->text.placeholder.empty(), inQuotes(saved->text.placeholder));
    add("background", panel.fill == PanelOptions::Fill::Solid, toHex(panel.solid));
    add("background", panel.fill == PanelOptions::Fill::Gradient, toHex(panel.start) + " to " + toHex(panel.end));
    add("background opacity", panel.fill != PanelOptions::Fill::None, std::to_string(panel.fillAlpha));
    add("inner size", saved->kind == Class::ScrollView, fmt::format("{} x {}", panel.innerSize.x, panel.innerSize.y));
    if (const auto& layout = saved->base.layout) {
        add("horizontal layout", true, describeAxis((*layout)[0]));
        add("vertical layout", true, describeAxis((*layout)[1]));
    }
    add("timeline speed", speed != 1, fmt::format("{}", speed));
    if (timeline && !timeline->tracks.empty()) add("timeline", true, describeTimeline(*timeline));
    return values;
}

const Instance& instanceOf(const ui::Node& node) {
    const auto* nodeClass = node.find<ui::NodeClass>();
    QUADSHOT_ASSERT(nodeClass != nullptr);
    return dynamic_cast<const Instance&>(*nodeClass->options);
}

void fitToFrame(ui::Node& sprite, const FrameLayout& frame) {
    sprite.size = frame.sourceSize;
    sprite.anchor = frame.anchor.value_or(sprite.anchor);
}

void setRotationSkew(ui::Node& node, Vec2 degrees) {
    node.angles.z = -degrees.y;
    node.skew.x = degrees.x - degrees.y;
}

Vec2 rotationSkewOf(const ui::Node& node) {
    return {node.skew.x - node.angles.z, -node.angles.z};
}

}  // namespace quadshot::studio
