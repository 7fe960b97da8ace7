#include <initializer_list>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/compare/outline.h"
#include "core/ui/document.h"

namespace quadshot {
namespace {

using Names = std::initializer_list<std::string_view>;

/// Lists what the inspector shows of a component. What all users know a node by has no component's name before it.
class Inspector {
public:
    Inspector(const ui::Document& document, std::string owner) : document_(document), owner_(std::move(owner)) {}

    std::vector<Property> inspect(const ui::Component& component) && {
        std::visit(
            [&](const auto& each) {
                add("enabled", each.enabled);
                list(each);
            },
            component);
        return std::move(properties_);
    }

private:
    static std::string spell(bool value) { return value ? "on" : "off"; }
    static std::string spell(float value) { return spellNumber(value); }
    static std::string spell(int value) { return std::to_string(value); }
    static std::string spell(Vec2 value) { return spellPair(value); }
    static std::string spell(Color value) { return toHex(value); }

    template <typename T>
    void add(std::string_view name, const T& value) {
        addWords(fmt::format("{} {}", owner_, name), spell(value));
    }

    template <typename Enum>
    void addChoice(std::string_view name, Enum value, Names names) {
        const auto index = static_cast<std::size_t>(value);
        addWords(fmt::format("{} {}", owner_, name),
                 index < names.size() ? std::string(std::data(names)[index]) : std::to_string(index));
    }

    void addWords(std::string name, std::string value) { properties_.push_back({std::move(name), std::move(value)}); }
    void addText(std::string name, const std::string& text) {
        properties_.push_back({std::move(name), inQuotes(text), '"' + text});
    }

    void addNode(std::string_view name, NodeId id) {
        // Any node will do, so that renaming one does not change all that refer to it.
        if (id != noNode)
            properties_.push_back({fmt::format("{} {}", owner_, name), std::string(document_[id].label()), "a node"});
    }

    template <typename Asset>
    void addAsset(std::string name, const ui::AssetRef<Asset>& reference) {
        if (!reference.isSet()) return;
        Property property{.name = std::move(name), .value = "a missing asset"};
        if (reference.name) property = {property.name, reference.name->shown, reference.name->uuid};
        if (reference.asset) {
            if constexpr (std::is_same_v<Asset, ui::FrameAsset>) {
                if (const BuiltinArt* art = reference.asset->image->standIn)
                    property.value = std::string(BuiltinArt::prefix).append(art->name);
            }
            Inspector details(document_, property.name);
            details.list(*reference.asset);
            property.details = std::move(details.properties_);
        } else if (reference.name) {
            property.value += " (missing)";
            property.identity += " (missing)";
        }
        properties_.push_back(std::move(property));
    }

    /// One that has no list of its own shows only that it is there.
    template <typename Other>
    void list(const Other& /*other*/) {}

    void list(const ui::FrameAsset& frame) {
        add("trimmed size", frame.layout.rect.size());
        add("offset", frame.layout.offset);
        add("left and top borders", frame.topLeftCaps);
        add("right and bottom borders", frame.bottomRightCaps);
        add("packable", frame.packable && frame.image->packable);
        addChoice("filter", frame.image->filter == Filter::Nearest, {"bilinear", "point"});
        add("premultiplied alpha", frame.image->premultiplied);
    }

    void listRenderable(const ui::Renderable& renderable) {
        addWords("blend", describe(renderable.blend));
        addAsset("material", renderable.material);
    }

    void list(const ui::Sprite& sprite) {
        addAsset("sprite", sprite.frame);
        addChoice("type", sprite.type, {"simple", "sliced", "tiled", "filled", "mesh"});
        addChoice("size mode", sprite.sizeMode, {"custom", "trimmed", "raw"});
        add("trim", sprite.trimmed);
        add("greyscale", sprite.grey);
        addChoice("fill type", sprite.fill.type, {"horizontal", "vertical", "radial"});
        add("fill start", sprite.fill.start);
        add("fill range", sprite.fill.range);
        add("fill centre", sprite.fill.center);
        listRenderable(sprite);
    }

    void list(const ui::Label& label) {
        addText("text", label.text);
        addAsset("font", label.font);
        addText("font family", label.fontFamily);
        addWords("font size", spell(label.fontSize));
        add("line height", label.lineHeight);
        add("spacing", label.spacing);
        addChoice("horizontal align", label.align, {"left", "centre", "right"});
        addChoice("vertical align", label.verticalAlign, {"top", "centre", "bottom"});
        addChoice("overflow", label.overflow, {"none", "clamp", "shrink", "resize height"});
        add("wrap", label.wraps);
        addChoice("cache mode", label.cacheMode, {"none", "bitmap", "char"});
        add("bold", label.bold);
        add("italic", label.italic);
        add("underline", label.underline);
        if (label.outline)
            addWords("outline", fmt::format("{} {}", spell(label.outline->size), spell(label.outline->color)));
        if (label.shadow)
            addWords("shadow", fmt::format("{} {} blur {}", spell(label.shadow->offset), spell(label.shadow->color),
                                           spell(label.shadow->blur)));
        listRenderable(label);
    }

    void list(const ui::RichText& text) {
        list(text.label);
        add("max width", text.maxWidth);
        if (text.color) add("colour", *text.color);
        addAsset("image atlas", text.images);
    }

    void list(const ui::Mask& mask) {
        addChoice("type", mask.type, {"rectangle", "ellipse", "image"});
        add("inverted", mask.inverted);
        add("segments", mask.segments);
        add("alpha threshold", mask.alphaThreshold);
        addAsset("Mask sprite", mask.frame);
    }

    void list(const ui::Canvas& canvas) {
        add("design resolution", canvas.design.size);
        add("fit width", canvas.design.fitWidth);
        add("fit height", canvas.design.fitHeight);
    }

    void list(const ui::Camera& camera) {
        addWords("Camera visibility", fmt::format("{:#x}", camera.cullingMask));
        add("priority", static_cast<float>(camera.depth));
        if (camera.clear.color) add("clear colour", *camera.clear.color);
        add("zoom", camera.zoom);
        add("orthographic", camera.orthographic);
        add("ortho size", camera.orthoSize);
        add("field of view", camera.fov);
        add("viewport position", camera.viewport.origin());
        add("viewport size", camera.viewport.size());
    }

    void list(const ui::Widget& widget) {
        const auto addMargin = [&](std::string_view name, const ui::Widget::Margin& margin) {
            constexpr float percent = 100;
            if (margin.aligns)
                addWords(fmt::format("Widget {}", name),
                         margin.isAbsolute ? spell(margin.amount) : spell(margin.amount * percent) + '%');
        };
        addMargin("left", widget.axes[0].low);
        addMargin("horizontal centre", widget.axes[0].center);
        addMargin("right", widget.axes[0].high);
        addMargin("bottom", widget.axes[1].low);
        addMargin("vertical centre", widget.axes[1].center);
        addMargin("top", widget.axes[1].high);
        addChoice("align mode", widget.mode, {"once", "on window resize", "always"});
        addNode("target", widget.target);
    }

    void list(const ui::Layout& layout) {
        addChoice("type", layout.type, {"none", "horizontal", "vertical", "grid"});
        addChoice("resize mode", layout.resize, {"none", "container", "children"});
        addChoice("start axis", layout.startAxis, {"horizontal", "vertical"});
        add("cell size", layout.cellSize);
        add("spacing", layout.spacing);
        add("left and bottom padding", layout.lowPadding);
        add("right and top padding", layout.highPadding);
        addChoice("horizontal direction", layout.backwards.x, {"left to right", "right to left"});
        addChoice("vertical direction", layout.backwards.y, {"bottom to top", "top to bottom"});
        add("affected by scale", layout.affectedByScale);
        add("fixed columns and rows", Vec2(layout.fixedCount));
    }

    void list(const ui::Button& button) {
        add("interactable", button.interactable);
        addChoice("transition", button.transition, {"none", "colour", "sprite", "scale"});
        add("normal colour", button.normalColor);
        add("disabled colour", button.disabledColor);
        addAsset("Button normal sprite", button.normalFrame);
        addAsset("Button disabled sprite", button.disabledFrame);
        addNode("target", button.target);
    }

    void list(const ui::Slider& slider) {
        add("progress", slider.progress);
        addChoice("direction", slider.axis, {"horizontal", "vertical"});
    }

    void list(const ui::ScrollView& view) {
        add("horizontal", view.scrolls.x);
        add("vertical", view.scrolls.y);
        addNode("content", view.content);
        if (view.offset) add("offset", *view.offset);
    }

    void list(const ui::PageView& view) {
        addChoice("direction", view.axis, {"horizontal", "vertical"});
        add("page", view.page.value_or(0));
    }

    void list(const ui::ProgressBar& bar) {
        add("progress", bar.progress);
        addChoice("mode", bar.mode, {"horizontal", "vertical", "filled"});
        add("total length", bar.totalLength);
        add("reverse", bar.reverse);
    }

    void list(const ui::Toggle& toggle) { add("checked", toggle.checked); }

    void list(const ui::EditBox& box) {
        addText("text", box.text);
        add("max length", box.maxLength);
        addAsset("EditBox background", box.background);
    }

    void list(const ui::Animation& animation) { addAsset("playing clip", animation.playing); }

    void listSkeletal(const ui::Skeletal& skeletal) {
        addAsset(owner_ + " data", skeletal.data);
        addText("animation", skeletal.animation);
    }

    void list(const ui::Skeleton& skeleton) {
        listSkeletal(skeleton);
        addText("skin", skeleton.skin);
    }

    void list(const ui::Armature& armature) {
        listSkeletal(armature);
        addText("armature", armature.armature);
    }

    void list(const ui::ParticleSystem& particles) {
        addAsset("particle sprite", particles.frame);
        add("play on load", particles.playsOnLoad);
        add("emission rate", particles.config->emissionRate);
        listRenderable(particles);
    }

    void list(const ui::NodeClass& nodeClass) {
        for (const auto& [name, value] : nodeClass.options->describe()) addWords(name, value);
    }

    void list(const ui::Sorting& sorting) { add("order", sorting.order); }

    void list(const ui::Script& script) {
        for (const auto& [name, text] : script.texts) addText(fmt::format("{} {}", owner_, name), text);
    }

    const ui::Document& document_;
    std::string owner_;
    std::vector<Property> properties_;
};

/// A size that follows from a text would only repeat that the text has changed.
bool isSizedByText(const ui::Node& node) {
    const auto* label = node.find<ui::Label>();
    return node.find<ui::RichText>() != nullptr ||
           (label != nullptr && label->overflow == CreatorLabelProps::Overflow::None);
}

std::vector<Property> inspectNode(const LoadedScene& scene, NodeId id) {
    const ui::Document& document = *scene.document;
    const ui::Node& node = document[id];
    if (id == ui::Document::top) {
        return {{"dynamic atlas", scene.description.dynamicAtlas ? "on" : "off"},
                {"platform", std::string(scene.description.platform)},
                {"background", toHex(scene.description.playback.clearColor)}};
    }
    std::vector<Property> properties{
        {"active", node.active ? "on" : "off"},
        {"size", fmt::format("{} x {}", spellNumber(node.size.x), spellNumber(node.size.y)),
         isSizedByText(node) ? "by its text" : ""},
        {"anchor", spellPair(node.anchor)},
        {"scale", spellPair(node.scale)},
        {"angle", spellNumber(node.angles.z)},
        {"x and y rotation", spellPair(node.angles)},
        {"skew", spellPair(node.skew)},
        {"colour", toHex({node.color.r, node.color.g, node.color.b})},
        {"opacity", std::to_string(node.opacity())}};
    if (node.zOrder != 0) properties.push_back({"z order", std::to_string(node.zOrder)});
    if (node.cameraMask) properties.push_back({"layer", fmt::format("{:#x}", *node.cameraMask)});
    for (const ui::Component& component : node.components) {
        const std::string name = ui::nameOf(component);
        properties.push_back({.name = name, .details = Inspector(document, name).inspect(component)});
    }
    return properties;
}

}  // namespace

Outline outlineDocument(const LoadedScene& scene) {
    const ui::Document& document = *scene.document;
    Outline outline{.nodes = {},
                    .root = ui::Document::top,
                    .propertiesOf = [&scene](std::size_t id) { return inspectNode(scene, static_cast<NodeId>(id)); },
                    .unset = "none"};
    for (NodeId id = 0; id < document.size(); ++id) {
        const ui::Node& node = document[id];
        Outline::Node& added = outline.nodes.emplace_back(Outline::Node{
            .label = node.label(), .position = node.position, .isActive = node.active, .savedAt = node.origin.object});
        for (const ui::Component& component : node.components) added.kind += ui::nameOf(component) + ' ';
        for (const NodeId child : node.children) {
            if (!document[child].isSpawned && !document.isSavedPiece(child)) added.children.push_back(child);
        }
    }
    return outline;
}

}  // namespace quadshot
