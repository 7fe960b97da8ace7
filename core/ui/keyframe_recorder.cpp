#include "core/ui/keyframe_recorder.h"

#include "core/base/limits.h"

namespace quadshot::ui {
namespace {

Color withOpacity(Color color, std::uint8_t opacity) {
    return {color.r, color.g, color.b, opacity};
}

}  // namespace

Transform placementOf(const Document& document, NodeId id, Vec2 parentAnchor) {
    const Node& node = document[id];
    const NumberCheck check(document, id, node.origin);
    const Transform placed = node.placement();
    return {.position = check(node.position + Vec3(parentAnchor, 0), "position"),
            .rotation = check(placed.rotation, "angles"),
            .scale = check(placed.scale, "scale"),
            .skew = check(placed.skew, "skew")};
}

KeyframeRecorder::KeyframeRecorder(const Document& document, SceneDescription& scene, RendererLowering& renderers,
                                   std::span<const LoweredNode> lowered, std::span<const LoweredCamera> cameras)
    : document_(document), scene_(scene), renderers_(renderers), nodes_(document.size()), cameras_(cameras) {
    nodes_[Document::top].shown.anchor = document[Document::top].position;
    for (NodeId id = 0; id < lowered.size(); ++id) {
        NodeDescription* description = lowered[id].description;
        if (description == nullptr) continue;
        const Look look{description, lowered[id].anchor};
        const Component* renderer = document[id].renderer();
        const bool isLabel = std::get_if<Label>(renderer) != nullptr;
        const bool ignoresColor =
            description->props() != nullptr && withOpacity(description->color, 0) != withOpacity(document[id].color, 0);
        nodes_[id] = {description, {{appearanceOf(id), look}}, look, !isLabel && !ignoresColor};
    }
}

KeyframeRecorder::Appearance KeyframeRecorder::appearanceOf(NodeId id) const {
    const Node& node = document_[id];
    Appearance appearance{node.renderer()};
    const bool isLabel = std::get_if<Label>(appearance.renderer) != nullptr;
    const bool fillsBox = isLabel || std::get_if<Sprite>(appearance.renderer) != nullptr ||
                          std::get_if<Mask>(appearance.renderer) != nullptr;
    if (!fillsBox) return appearance;
    std::vector<double>& numbers = appearance.numbers = {node.size.x, node.size.y, node.anchor.x, node.anchor.y};
    // Painted text has the colour in its image.
    if (isLabel) numbers.push_back(node.color.r << 16 | node.color.g << 8 | node.color.b);
    for (const Property* property : propertiesOf(appearance.renderer->index())) {
        if (!property->isAnimated) continue;
        PropertyValue value =
            property->getter({document_, id, &baseOf(*appearance.renderer)}).value_or(PropertyValue());
        if (property->type == Property::Type::Text) {
            appearance.texts.push_back(std::move(value.text));
        } else if (property->type == Property::Type::Asset) {
            appearance.assets.emplace_back(value.asset.asset.get(), value.asset.isSet());
        } else {
            // A blend has two numbers too, and only a colour has more.
            const int count = property->type == Property::Type::Color ? 4 : 2;
            numbers.insert(numbers.end(), &value.numbers.x, &value.numbers.x + count);
        }
    }
    return appearance;
}

KeyframeRecorder::Look KeyframeRecorder::lookOf(NodeId id) {
    Followed& node = nodes_[id];
    const auto [known, isNew] = node.looks.try_emplace(appearanceOf(id));
    if (!isNew) return known->second;
    ++looks_;
    limits::looks.check(looks_, {document_.file});
    NodeDescription& look = scene_.addNode(node.description->writtenAt);
    look.name = node.description->name;
    look.documentNode = id;
    look.instances = 1;
    known->second = {&look, renderers_.lower(id, look)};
    return known->second;
}

void KeyframeRecorder::append(NodeDescription& node, const Keyframe& keyframe) {
    std::vector<Keyframe>& keyframes = node.extra().keyframes;
    if (!keyframes.empty() && keyframes.back().frame == keyframe.frame) keyframes.pop_back();
    const Keyframe last =
        keyframes.empty() ? Keyframe{0, node.transform, node.color, node.visible, &node} : keyframes.back();
    if (last.transform == keyframe.transform && last.color == keyframe.color && last.visible == keyframe.visible &&
        last.look == keyframe.look)
        return;
    keyframes.push_back(keyframe);
    ++keyframes_;
    if (!limits::keyframes.allows(static_cast<double>(keyframes_)))
        limits::keyframes.refuse(static_cast<double>(keyframes_), {document_.file});
}

void KeyframeRecorder::record(int frame, NodeId id) {
    Followed& followed = nodes_[id];
    if (followed.description == nullptr) return;
    const Node& node = document_[id];
    const Look before = std::exchange(followed.shown, lookOf(id));
    const NodeDescription* look = followed.shown.description;
    // A mask stays what it is, and its stencil changes.
    if (followed.description->traits().wrapsChildren && !look->children.empty()) {
        const NodeDescription& stencil = *look->children[0];
        append(*followed.description->children[0], {frame, stencil.transform, stencil.color, true, &stencil});
        look = followed.description;
    }
    Keyframe keyframe{
        frame, placementOf(document_, id, nodes_[node.parent].shown.anchor),
        withOpacity(followed.takesColor && look->props() != nullptr ? node.color : look->color, node.opacity()),
        node.active, look};
    keyframe.transform.anchor = look->transform.anchor;
    keyframe.transform.contentSize = look->transform.contentSize;
    append(*followed.description, keyframe);
    if (before.anchor == followed.shown.anchor) return;
    for (const NodeId child : node.children) record(frame, child);
}

void KeyframeRecorder::record(int frame, std::span<const NodeId> changed) {
    if (changed.empty()) return;
    for (const NodeId id : changed) record(frame, id);
    // A camera is not below its node in the scene, so it does not move with it by itself.
    for (const LoweredCamera& camera : cameras_) {
        NodeDescription& description = *camera.description;
        append(description,
               {frame, placementOf(document_, camera), description.color, description.visible, &description});
    }
}

}  // namespace quadshot::ui
