#include "core/import/creator3/node_reader.h"

#include <algorithm>
#include <cstdint>
#include <functional>

#include "core/import/creator3/assets.h"
#include "core/ui/rotation.h"

namespace quadshot::creator3 {
namespace {

using creator::ComponentSource;
using creator::SavedObject;

// These are meta versions at which the editor changed a form.
constexpr int masksHaveNoFrame = 40;
constexpr int maskSpritesKeepColor = 48;
constexpr int labelsHoldTheirEffects = 50;

/// Layout.onEnable gives this size to a node of size 0.
constexpr Vec2 defaultLayoutSize{300, 200};

void readPlacement(ui::Node& node, const SavedObject& saved) {
    constexpr std::uint32_t defaultLayer = 1U << 30U;
    node.name = saved.take("name", "name").text();
    saved.read("active", node.active);
    saved.read("lpos", node.position, "position");
    saved.read("lscale", node.scale, "scale");
    const Json& turn = saved.take("lrot", "angles");
    const auto term = [&](const char* key, float fallback) {
        return static_cast<double>(creator::toFloat(turn[key], fallback));
    };
    node.angles = ui::anglesOf({term("w", 1), term("x", 0), term("y", 0), term("z", 0)});
    if (saved["euler"].isObject()) node.euler = creator::toVec3(saved["euler"]);
    node.cameraMask = creator::toBitMask(saved.take("layer", "cameraMask"), defaultLayer);
    node.hasBox = node.hasColor = false;
}

void readMaterial(const ComponentSource& in, ui::Renderable& renderable) {
    renderable.blend = {toBlendFactor(in.saved.take("srcBlendFactor", "blend.source"), straightAlpha.source),
                        toBlendFactor(in.saved.take("dstBlendFactor", "blend.destination"), straightAlpha.destination)};
    renderable.material = in.assets.material(in.saved.take("customMaterial", "material"), in.saved);
}

void readFont(const ComponentSource& in, ui::Label& label) {
    // A bitmap font is always used, and a TrueType one only if the system font is turned off.
    const ui::AssetRef<ui::FontAsset> font = in.assets.font(in.saved.take("font", "font"), in.saved);
    const bool isTrueType = font.asset && font.asset->kind == ui::FontAsset::Kind::TrueType;
    if (!isTrueType || !in.saved["isSystemFontUsed"].boolean(true)) label.font = font;
}

void readFields(const ComponentSource& in, ui::Sprite& sprite) {
    readShared(in, sprite);
    readMaterial(in, sprite);
    sprite.grey = in.saved.take("useGrayscale", "grey").boolean() && !sprite.material.asset;
}

void readFields(const ComponentSource& in, ui::Label& label) {
    const SavedObject& saved = in.saved;
    label.text = "label";
    label.align = label.verticalAlign = Align::Center;
    readShared(in, label);
    readMaterial(in, label);
    readFont(in, label);
    if (saved["enableOutline"].boolean())
        label.outline = {creator::toColor(saved.take("outlineColor", "outline.color"), black),
                         creator::toFloat(saved.take("outlineWidth", "outline"), 2)};
    if (label.cacheMode == CreatorLabelProps::Cache::Char) return;
    saved.read("isBold", label.bold, "bold");
    saved.read("isItalic", label.italic, "italic");
    if (saved["isUnderline"].boolean())
        label.underline = creator::toFloat(saved.take("underlineHeight", "underline"), 2);
    if (saved["enableShadow"].boolean()) {
        label.shadow = {creator::toColor(saved.take("shadowColor", "shadow.color"), black),
                        creator::toVec2(saved.take("shadowOffset", "shadow"), Vec2(2)),
                        creator::toFloat(saved.take("shadowBlur", "shadow.blur"), 2)};
    }
}

void readFields(const ComponentSource& in, ui::RichText& richText) {
    readShared(in, richText);
    readFont(in, richText.label);
    richText.color = creator::toColor(in.saved.take("fontColor", "color"));
    richText.underline = 2;
}

void readFields(const ComponentSource& in, ui::Camera& camera) {
    constexpr std::uint32_t editorLayers = 1U << 21U | 1U << 22U | 1U << 24U | 1U << 25U | 1U << 28U;
    const SavedObject& saved = in.saved;
    camera.cullingMask = creator::toBitMask(saved.take("visibility", "cullingMask"), ~editorLayers);
    camera.depth = saved.take("priority", "depth").number();
    constexpr int clearsToSky = 8;
    const int clears =
        saved.take("clearFlags", "clear").integer(creator::clearsColor | creator::clearsDepth | creator::clearsStencil);
    camera.clear = {.depth = (clears & creator::clearsDepth) != 0, .stencil = (clears & creator::clearsStencil) != 0};
    camera.showsSky = (clears & clearsToSky) != 0;
    // The colour shows in place of the sky.
    if ((clears & creator::clearsColor) != 0 || camera.showsSky) {
        camera.clear.color = creator::toColor(saved.take("color", "clear.color"), {0x33, 0x33, 0x33});
        // Creator 3.8.8 ignores the rectangle of a camera that clears no colour.
        camera.viewport = creator::toRect(saved.take("rect", "viewport"), camera.viewport);
    }
    camera.target = in.frame("targetTexture", "target");
    camera.alignsWithScreen = false;
    camera.fitsViewport = true;
    camera.orthographic = saved.take("projection", "orthographic").integer(1) == 0;
    saved.read("orthoHeight", camera.orthoSize, "orthoSize");
    camera.fov = creator::toFloat(saved.take("fov", "fov"), 45);
    camera.fovIsHorizontal = saved["fovAxis"].integer() == 1;
    saved.read("near", camera.near);
    // What lies exactly on the far plane is drawn, and must not be lost to rounding.
    camera.far = creator::toFloat(saved.take("far", "far"), 1000) * 1.00001F;
}

void readFields(const ComponentSource& in, ui::Widget& widget) {
    readShared(in, widget);
    const int mode = in.saved.take("alignMode", "mode").integer(2);
    widget.mode = mode == 1   ? ui::Widget::Mode::Always
                  : mode == 0 ? ui::Widget::Mode::Once
                              : ui::Widget::Mode::OnResize;
}

void readFields(const ComponentSource& in, ui::Layout& layout) {
    readShared(in, layout);
    in.saved.readEnum("resizeMode", layout.resize, ui::Layout::Resize::Children, "resize");
    in.saved.read("isAlign", layout.alignsAcross, "alignsAcross");
    constexpr int fixedRows = 1;
    constexpr int fixedColumns = 2;
    const int constraint = in.saved.take("constraint", "fixedCount").integer();
    const int count = std::max(in.saved["constraintNum"].integer(2), 0);
    layout.fixedCount = {constraint == fixedColumns ? count : 0, constraint == fixedRows ? count : 0};
}

void readFields(const ComponentSource& in, ui::Slider& slider) {
    slider.progress = 0.1F;
    readShared(in, slider);
}

void readFields(const ComponentSource& in, ui::Scrollbar& scrollbar) {
    scrollbar.autoHides = false;
    readShared(in, scrollbar);
}

void readFields(const ComponentSource& in, ui::Opacity& opacity) {
    opacity.value = toChannel(creator::toFloat(in.saved.take("opacity", "value"), 255));
}

void readFields(const ComponentSource& in, ui::RenderRoot& root) {
    if (in.saved["alignCanvasWithScreen"].boolean(true))
        root.alignedCamera = in.node("cameraComponent", "alignedCamera");
}

void readAnimation(const ComponentSource& in, ui::Animation& animation) {
    const Json& defaultClip = in.saved["defaultClip"];
    bool isListed = false;
    for (const Json& clip : in.saved["clips"].items()) {
        animation.clips.push_back(in.assets.clip(clip, in.saved));
        isListed = isListed || clip["__uuid__"].text() == defaultClip["__uuid__"].text();
    }
    // Clips are looked up by name, and the last of a name wins.
    std::ranges::reverse(animation.clips);
    const ui::AssetRef<ui::ClipAsset> chosen = in.assets.clip(defaultClip, in.saved);
    if (!chosen.asset) {
        animation.playing = chosen;
    } else if (isListed && in.saved["playOnLoad"].boolean()) {
        animation.playing = animation.clipNamed(chosen.asset->name);
    }
}

class Reader : public creator::ComponentReader {
public:
    Reader(ui::Node& read, const Project& project, const creator::ComponentContext& context)
        : ComponentReader(read, context, readMaterial), project_(project) {}

    /// This is the version of the file that holds the next component.
    int version = 0;

    /// Settles what depends on several components, in whichever order they were saved.
    void finish() {
        if (auto* label = node.findAny<ui::Label>()) {
            if (outline_) label->outline = outline_;
            if (shadow_ && label->cacheMode != CreatorLabelProps::Cache::Char) label->shadow = shadow_;
        }
        if (mask_) finishMask(*mask_);
        // The engine gives a UITransform to a node whose components need one.
        if (!node.hasBox && needsBox_) setBox(Json());
        if (node.find<ui::Layout>() != nullptr && node.size == Vec2(0)) node.size = defaultLayoutSize;
    }

private:
    struct SavedMask {
        ui::Mask mask;
        bool isDrawnByScript = false;
        int version = 0;
    };

    template <typename T>
    void addOwn() {
        add<T>([](const ComponentSource& in, T& component) { readFields(in, component); });
    }

    template <typename T>
    void addBoxed() {
        addOwn<T>();
        needsBox_ = true;
    }

    template <typename T>
    void addOwnRenderer() {
        addRenderer([&] { addOwn<T>(); });
    }

    /// Only a node's first renderer draws. Its colour counts even if it is disabled.
    void addRenderer(const std::function<void()>& addComponent) override {
        if (node.hasColor) return;
        addComponent();
        needsBox_ = node.hasColor = true;
        SavedObject(file(), entry(), node.origin).read("color", node.color);
    }

    bool readOwn(const std::string& type) override {
        using Read = void (*)(Reader&);
        static const std::map<std::string_view, Read> readers{
            {"cc.UITransform", [](Reader& self) { self.setBox(self.entry()); }},
            {"cc.Sprite", [](Reader& self) { self.addOwnRenderer<ui::Sprite>(); }},
            {"cc.Label", [](Reader& self) { self.addOwnRenderer<ui::Label>(); }},
            {"cc.RichText", [](Reader& self) { self.addBoxed<ui::RichText>(); }},
            {"cc.Mask", [](Reader& self) { self.readMask(); }},
            {"cc.UIOpacity", [](Reader& self) { self.addOwn<ui::Opacity>(); }},
            {"cc.ParticleSystem2D", [](Reader& self) { self.addParticles(); }},
            {"cc.Canvas", [](Reader& self) { self.addBoxed<ui::RenderRoot>(); }},
            {"cc.RenderRoot2D", [](Reader& self) { self.addBoxed<ui::RenderRoot>(); }},
            {"cc.Camera", [](Reader& self) { self.addOwn<ui::Camera>(); }},
            {"cc.Widget", [](Reader& self) { self.addBoxed<ui::Widget>(); }},
            {"cc.Layout", [](Reader& self) { self.addBoxed<ui::Layout>(); }},
            {"cc.Button", [](Reader& self) { self.addShared<ui::Button>(); }},
            {"cc.Slider", [](Reader& self) { self.addBoxed<ui::Slider>(); }},
            {"cc.ScrollBar", [](Reader& self) { self.addBoxed<ui::Scrollbar>(); }},
            {"cc.LabelOutline", [](Reader& self) { self.readOutline(); }},
            {"cc.LabelShadow", [](Reader& self) { self.readShadow(); }},
            {"cc.Sorting2D", [](Reader& self) { self.addSorting(); }},
            {"cc.Animation", [](Reader& self) { self.addAnimationWith(readAnimation); }},
            {"cc.UISkew", [](Reader& self) { self.readSkew(); }},
        };
        const auto reader = readers.find(type);
        if (reader != readers.end()) reader->second(*this);
        return reader != readers.end();
    }

    void setBox(const Json& transform) {
        node.hasBox = true;
        node.size = Vec2(100);
        if (transform.isNull()) return;
        const SavedObject saved(file(), transform, node.origin);
        saved.read("contentSize", node.size, "size");
        saved.read("anchorPoint", node.anchor, "anchor");
    }

    void readSkew() {
        if (!isEnabled()) return;
        SavedObject(file(), entry(), node.origin).read("skew", node.skew);
        node.skewIsRotational = entry()["_rotational"].boolean();
    }

    void addSorting() {
        add<ui::Sorting>([&](const ComponentSource& in, ui::Sorting& sorting) {
            constexpr int ordersInLayer = 1 << 16;
            const auto placeOf = [&](int layer) {
                return project_.sortingLayers.contains(layer) ? project_.sortingLayers.at(layer) : 0;
            };
            const int layer = std::clamp(placeOf(in.saved["sortingLayer"].integer()) - placeOf(0), -1000, 1000);
            sorting.order = layer * ordersInLayer + std::clamp(in.saved.take("sortingOrder", "order").integer(),
                                                               -ordersInLayer / 2, ordersInLayer / 2 - 1);
        });
    }

    /// In newer files these two only turn on what the Label holds, and its own flag is saved with them.
    void readOutline() {
        if (isEnabled() && (version < labelsHoldTheirEffects || entry().has("_width")))
            outline_ = {creator::toColor(entry()["_color"], black), creator::toFloat(entry()["_width"], 2)};
    }

    void readShadow() {
        if (isEnabled() && (version < labelsHoldTheirEffects || entry().has("_offset")))
            shadow_ = {creator::toColor(entry()["_color"], black), creator::toVec2(entry()["_offset"], Vec2(2)),
                       creator::toFloat(entry()["_blur"], 2)};
    }

    /// It is kept aside, as what it does depends on the node's renderer.
    void readMask() {
        enum SavedType : std::uint8_t { Ellipse = 1, GraphicsStencil = 2, SpriteStencil = 3 };
        const int kind = creator::savedField(entry(), "type").integer();
        const ui::Mask& mask = add<ui::Mask>([&](const ComponentSource& in, ui::Mask& read) {
            read.type = kind == SpriteStencil ? ui::Mask::Type::Image
                        : kind == Ellipse     ? ui::Mask::Type::Ellipse
                                              : ui::Mask::Type::Rectangle;
            in.saved.read("segments", read.segments);
            in.saved.read("inverted", read.inverted);
            // The saved threshold is not applied on loading.
            read.alphaThreshold = 0.5F;
            if (version < masksHaveNoFrame) read.frame = in.frame("spriteFrame", "frame");
        });
        if (!mask_) mask_ = {mask, kind == GraphicsStencil && !entry()["__isDrawn"].boolean(), version};
        node.components.pop_back();
        needsBox_ = true;
    }

    void finishMask(SavedMask& saved) {
        ui::Mask& mask = saved.mask;
        auto* sprite = node.findAny<ui::Sprite>();
        if (sprite != nullptr && saved.version < maskSpritesKeepColor) node.color = white;
        if (mask.type == ui::Mask::Type::Image) {
            mask.usesSprite = true;
            if (sprite == nullptr && mask.frame.isSet()) {
                // The editor moves an old mask's frame to a new Sprite.
                ui::Sprite shape;
                static_cast<ui::ComponentBase&>(shape) = mask;
                shape.frame = std::exchange(mask.frame, {});
                node.components.emplace_back(std::move(shape));
            }
            mask.frame = {};
        } else if (saved.isDrawnByScript || sprite != nullptr || node.findAny<ui::Label>() != nullptr) {
            return;
        }
        node.components.emplace_back(std::move(mask));
    }

    const Project& project_;
    bool needsBox_ = false;
    std::optional<SavedMask> mask_;
    std::optional<TextOutline> outline_;
    std::optional<TextShadow> shadow_;
};

}  // namespace

void readNode(ui::Node& node, const ObjectGraph& graph, const ObjectGraph::Object& object, const Project& project,
              const creator::ComponentContext& context) {
    const creator::SavedFile nodeFile = graph.fileOf(object);
    readPlacement(node, SavedObject(nodeFile, graph.entryOf(object), node.origin));
    Reader reader(node, project, context);
    for (const ObjectGraph::Object* component : object.components) {
        if (component->isRemoved) continue;
        reader.version = graph.versionOf(*component);
        reader.read(graph.fileOf(*component), graph.entryOf(*component),
                    [&](const Json& reference) { return graph.findNode(*component, reference); });
    }
    reader.finish();
}

}  // namespace quadshot::creator3
