#include "core/import/creator2/component_reader.h"

namespace quadshot::creator2 {
namespace {

using creator::ComponentSource;
using creator::SavedObject;

void readMaterial(const ComponentSource& in, ui::Renderable& renderable) {
    const auto readFactor = [&](const char* name, BlendFactor& factor, const char* member) {
        factor = blendFactorNumbered(in.saved.take(name, member).integer(-1)).value_or(factor);
    };
    readFactor("srcBlendFactor", renderable.blend.source, "blend.source");
    readFactor("dstBlendFactor", renderable.blend.destination, "blend.destination");
    renderable.material = in.assets.material(in.saved.take("materials", "material").at(0), in.saved);
}

void readFields(const ComponentSource& in, ui::Sprite& sprite) {
    readShared(in, sprite);
    readMaterial(in, sprite);
    sprite.grey = in.saved.take("state", "grey").integer() == 1;
}

void readFields(const ComponentSource& in, ui::Label& label) {
    readShared(in, label);
    readMaterial(in, label);
    label.font = in.assets.font(in.saved.take("file", "font"), in.saved);
    if (label.cacheMode == CreatorLabelProps::Cache::None && in.saved["batchAsBitmap"].boolean())
        label.cacheMode = CreatorLabelProps::Cache::Bitmap;

    constexpr int boldFlag = 1;
    constexpr int italicFlag = 2;
    constexpr int underlineFlag = 4;
    const int style = in.saved.take("styleFlags", "bold").integer();
    label.bold = (style & boldFlag) != 0;
    label.italic = (style & italicFlag) != 0;
    if ((style & underlineFlag) == 0) return;
    in.saved.read("underlineHeight", label.underline, "underline");
    if (label.underline <= 0) label.underline = std::max(label.fontSize, 1.F) / 8;
}

void readFields(const ComponentSource& in, ui::Mask& mask) {
    in.saved.readEnum("type", mask.type, ui::Mask::Type::Image);
    // Older versions misspell the key.
    in.saved.read(in.saved["segments"].isNumber() ? "segments" : "segements", mask.segments, "segments");
    mask.frame = in.frame("spriteFrame", "frame");
    in.saved.read("alphaThreshold", mask.alphaThreshold);
    in.saved.read("inverted", mask.inverted);
}

void readFields(const ComponentSource& in, ui::Canvas& canvas) {
    in.saved.read("designResolution", canvas.design.size, "design");
    in.saved.read("fitWidth", canvas.design.fitWidth, "design.fitWidth");
    in.saved.read("fitHeight", canvas.design.fitHeight, "design.fitHeight");
}

void readFields(const ComponentSource& in, ui::Camera& camera) {
    const SavedObject& saved = in.saved;
    camera.cullingMask = creator::toBitMask(saved.take("cullingMask", "cullingMask"), everyCamera);
    camera.depth = saved.take("depth", "depth").number();
    const int clears = saved.take("clearFlags", "clear").integer(creator::clearsDepth | creator::clearsStencil);
    camera.clear = {.depth = (clears & creator::clearsDepth) != 0, .stencil = (clears & creator::clearsStencil) != 0};
    if ((clears & creator::clearsColor) != 0)
        camera.clear.color = creator::toColor(saved.take("backgroundColor", "clear.color"), black);
    camera.viewport = creator::toRect(saved.take("rect", "viewport"), camera.viewport);
    saved.read("zoomRatio", camera.zoom, "zoom");
    saved.read("alignWithScreen", camera.alignsWithScreen, "alignsWithScreen");
    saved.read("ortho", camera.orthographic, "orthographic");
    saved.read("orthoSize", camera.orthoSize);
    saved.read("fov", camera.fov);
    saved.read("nearClip", camera.near, "near");
    saved.read("farClip", camera.far, "far");
}

void readFields(const ComponentSource& in, ui::Widget& widget) {
    readShared(in, widget);
    in.saved.readEnum("alignMode", widget.mode, ui::Widget::Mode::Always, "mode");
    if (const Json& once = in.saved["isAlignOnce"]; once.isBoolean())
        widget.mode = once.boolean() ? ui::Widget::Mode::Once : ui::Widget::Mode::Always;
}

void readFields(const ComponentSource& in, ui::Layout& layout) {
    readShared(in, layout);
    in.saved.readEnum("resize", layout.resize, ui::Layout::Resize::Children);
}

void readFields(const ComponentSource& in, ui::Button& button) {
    readShared(in, button);
    in.saved.read("enableAutoGrayEffect", button.greysWhenDisabled, "greysWhenDisabled");
}

void readFields(const ComponentSource& in, ui::RichText& richText) {
    readShared(in, richText);
    richText.label.verticalAlign = Align::Center;
    // The engine starts to listen for the colour where it starts to listen for touches.
    richText.passesColorOn = in.saved["handleTouchEvent"].boolean(true);
    if (!in.saved["isSystemFontUsed"].boolean(true))
        richText.label.font = in.assets.font(in.saved.take("font", "font"), in.saved);
}

class Reader : public creator::ComponentReader {
public:
    Reader(ui::Node& read, const creator::ComponentContext& context) : ComponentReader(read, context, readMaterial) {}

    /// LabelOutline and LabelShadow are components of their own, which may come before their Label.
    void finish() {
        for (ui::Component& component : node.components) {
            auto* label = std::get_if<ui::Label>(&component);
            if (label == nullptr) continue;
            if (outline_ != nullptr) {
                const SavedObject saved(file(), *outline_, label->origin);
                label->outline = {creator::toColor(saved.take("color", "outline.color")),
                                  creator::toFloat(saved.take("width", "outline"), 1)};
            }
            if (shadow_ != nullptr) {
                const SavedObject saved(file(), *shadow_, label->origin);
                label->shadow = {creator::toColor(saved.take("color", "shadow.color")),
                                 creator::toVec2(saved.take("offset", "shadow"), Vec2(2)),
                                 creator::toFloat(saved.take("blur", "shadow.blur"), 2)};
            }
        }
    }

private:
    template <typename T>
    void addOwn() {
        add<T>([](const ComponentSource& in, T& component) { readFields(in, component); });
    }

    bool readOwn(const std::string& type) override {
        using Read = void (*)(Reader&);
        static const std::map<std::string_view, Read> readers{
            {"cc.Sprite", [](Reader& self) { self.addOwn<ui::Sprite>(); }},
            {"cc.Label", [](Reader& self) { self.addOwn<ui::Label>(); }},
            {"cc.RichText", [](Reader& self) { self.addOwn<ui::RichText>(); }},
            {"cc.Mask", [](Reader& self) { self.addOwn<ui::Mask>(); }},
            {"cc.ParticleSystem", [](Reader& self) { self.addParticles(); }},
            {"cc.Canvas", [](Reader& self) { self.addOwn<ui::Canvas>(); }},
            {"cc.Camera", [](Reader& self) { self.addOwn<ui::Camera>(); }},
            {"cc.Widget", [](Reader& self) { self.addOwn<ui::Widget>(); }},
            {"cc.Layout", [](Reader& self) { self.addOwn<ui::Layout>(); }},
            {"cc.Button", [](Reader& self) { self.addOwn<ui::Button>(); }},
            {"cc.Slider", [](Reader& self) { self.addShared<ui::Slider>(); }},
            {"cc.Scrollbar", [](Reader& self) { self.addShared<ui::Scrollbar>(); }},
            {"cc.Animation", [](Reader& self) { self.addAnimation(); }},
            {"cc.LabelOutline", [](Reader& self) { self.keepFirst(self.outline_); }},
            {"cc.LabelShadow", [](Reader& self) { self.keepFirst(self.shadow_); }},
        };
        const auto reader = readers.find(type);
        if (reader != readers.end()) reader->second(*this);
        return reader != readers.end();
    }

    void addAnimation() {
        addAnimationWith([](const ComponentSource& in, ui::Animation& animation) {
            const ui::AssetRef<ui::ClipAsset> defaultClip = in.assets.clip(in.saved["defaultClip"], in.saved);
            if (in.saved["playOnLoad"].boolean()) animation.playing = defaultClip;
            animation.clips.push_back(defaultClip);
            for (const Json& clip : in.saved["clips"].items())
                animation.clips.push_back(in.assets.clip(clip, in.saved));
        });
    }

    void keepFirst(const Json*& kept) const {
        if (kept == nullptr && isEnabled()) kept = &entry();
    }

    const Json* outline_ = nullptr;
    const Json* shadow_ = nullptr;
};

}  // namespace

void readComponents(ui::Node& node, const creator::SavedFile& file, const Json& entry,
                    const creator::ComponentContext& context, const creator::ComponentReader::FindNode& findNode) {
    Reader reader(node, context);
    node.components.reserve(entry["_components"].items().size());
    for (const Json& reference : entry["_components"].items()) {
        if (const Json& component = file.entry(reference); component.has("__type__")) {
            reader.read(file, component, findNode);
        } else {
            node.problems.push_back({Warning::BrokenReference, creator::describeBroken(reference, "component"),
                                     file.positionOf(reference)});
        }
    }
    reader.finish();
    // AttachUtil finds the nodes that it made for a skeleton's bones by their names.
    constexpr std::string_view attachedPrefix = "ATTACHED_NODE:";
    if (node.name.starts_with(attachedPrefix)) node.bone = node.name.substr(attachedPrefix.size());
}

}  // namespace quadshot::creator2
