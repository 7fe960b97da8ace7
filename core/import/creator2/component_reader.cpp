#include "core/import/creator2/component_reader.h"

#include <array>

#include <fmt/core.h>

#include "core/import/creator_classes.h"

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

    const int style = in.saved.take("styleFlags", "bold").integer();
    label.bold = (style & 1) != 0;
    label.italic = (style & 2) != 0;
    if ((style & 4) == 0) return;
    in.saved.read("underlineHeight", label.underline, "underline");
    if (label.underline <= 0) label.underline = std::max(label.fontSize, 1.F) / 8;
}

void readFields(const ComponentSource& in, ui::Mask& mask) {
    in.saved.readEnum("type", mask.type, ui::Mask::Type::Image);
    in.saved.read(in.saved["segments"].isNumber() ? "segments" : "segements", mask.segments, "segments");
    mask.frame = in.frame("spriteFrame", "frame");
    in.saved.read("alphaThreshold", mask.alphaThreshold);
    in.saved.read("inverted", mask.inverted);
}

void readFields(const ComponentSource& /*in*/, ui::Graphics& /*graphics*/) {}

void readFields(const ComponentSource& in, ui::Canvas& canvas) {
    in.saved.read("designResolution", canvas.design.size, "design");
    in.saved.read("fitWidth", canvas.design.fitWidth, "design.fitWidth");
    in.saved.read("fitHeight", canvas.design.fitHeight, "design.fitHeight");
}

void readFields(const ComponentSource& in, ui::Camera& camera) {
    const SavedObject& saved = in.saved;
    const double mask = std::clamp(saved.take("cullingMask", "cullingMask").number(-1), -4e9, 5e9);
    camera.cullingMask = static_cast<std::uint32_t>(static_cast<std::int64_t>(mask));
    camera.depth = saved.take("depth", "depth").number();
    const int clears = saved.take("clearFlags", "clear").integer(6);
    camera.clear = {.depth = (clears & 2) != 0, .stencil = (clears & 4) != 0};
    if ((clears & 1) != 0) camera.clear.color = creator::toColor(saved.take("backgroundColor", "clear.color"), black);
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

template <typename T>
void readFields(const ComponentSource& in, T& component) {
    readShared(in, component);
}

class ComponentReader {
public:
    ComponentReader(ui::Node& node, const creator::SavedFile& file, creator::AssetResolver& assets,
                    const std::function<NodeId(const Json&)>& findNode)
        : node_(node), file_(file), assets_(assets), findNode_(findNode) {}

    void read(const std::string& type, const Json& entry) {
        using Reader = void (ComponentReader::*)(const Json&);
        static constexpr auto readers = std::to_array<std::pair<std::string_view, Reader>>({
            {"cc.Sprite", &ComponentReader::add<ui::Sprite>},
            {"cc.Label", &ComponentReader::add<ui::Label>},
            {"cc.Mask", &ComponentReader::add<ui::Mask>},
            {"cc.Graphics", &ComponentReader::add<ui::Graphics>},
            {"cc.Canvas", &ComponentReader::add<ui::Canvas>},
            {"cc.Camera", &ComponentReader::addCamera},
            {"cc.Widget", &ComponentReader::add<ui::Widget>},
            {"cc.Layout", &ComponentReader::add<ui::Layout>},
            {"cc.Button", &ComponentReader::add<ui::Button>},
            {"cc.Slider", &ComponentReader::add<ui::Slider>},
            {"cc.ScrollView", &ComponentReader::add<ui::ScrollView>},
            {"cc.PageView", &ComponentReader::add<ui::ScrollView>},
            {"cc.Scrollbar", &ComponentReader::add<ui::Scrollbar>},
        });
        const auto* reader = std::ranges::find(readers, type, [](const auto& known) { return known.first; });
        if (reader != readers.end()) {
            (this->*reader->second)(entry);
            return;
        }
        switch (creator::kindOfClass(type)) {
            case creator::ClassKind::Script: return addScript(type, entry);
            case creator::ClassKind::Renderer: return addUndrawn(entry, type + " is not drawn", false);
            case creator::ClassKind::Unknown:
                return addUndrawn(entry, type + " is not a component that quadshot knows, and may draw", true);
            case creator::ClassKind::Other: return readOther(type, entry);
        }
    }

    /// LabelOutline and LabelShadow are components of their own, which may come before their Label.
    void finish() {
        for (ui::Component& component : node_.components) {
            auto* label = std::get_if<ui::Label>(&component);
            if (label == nullptr) continue;
            if (outline_ != nullptr) {
                const SavedObject saved(file_, *outline_, label->origin);
                label->outline = {creator::toColor(saved.take("color", "outline.color")),
                                  creator::toFloat(saved.take("width", "outline"), 1)};
            }
            if (shadow_ != nullptr) {
                const SavedObject saved(file_, *shadow_, label->origin);
                label->shadow = {creator::toColor(saved.take("color", "shadow.color")),
                                 creator::toVec2(saved.take("offset", "shadow"), Vec2(2)),
                                 creator::toFloat(saved.take("blur", "shadow.blur"), 2)};
            }
        }
    }

private:
    static bool isEnabled(const Json& entry) { return entry["_enabled"].boolean(true); }

    template <typename T>
    T& start(const Json& entry) {
        T& component = std::get<T>(node_.components.emplace_back(T()));
        component.enabled =
            SavedObject(file_, entry, component.origin).note(entry["_enabled"], "enabled").boolean(true);
        return component;
    }

    template <typename T>
    void add(const Json& entry) {
        T& component = start<T>(entry);
        readFields({SavedObject(file_, entry, component.origin), assets_, findNode_}, component);
    }

    void addUndrawn(const Json& entry, std::string reason, bool isBrokenAsset) {
        auto& undrawn = start<ui::Undrawn>(entry);
        undrawn.reason = std::move(reason);
        undrawn.isBrokenAsset = isBrokenAsset;
    }

    void addCamera(const Json& entry) {
        if (creator::savedField(entry, "targetTexture").isObject()) {
            addUndrawn(entry, "a Camera with a target texture is not drawn", false);
        } else {
            add<ui::Camera>(entry);
        }
    }

    void addScript(const std::string& type, const Json& entry) {
        const std::string name = assets_.index().scriptName(type);
        start<ui::Script>(entry).name = name;
        const std::string_view extended = creator::rendererWithFieldsOf(entry);
        if (extended.empty()) return;
        const bool isDrawable = extended == "cc.Sprite" || extended == "cc.Label" || extended == "cc.Mask";
        addUndrawn(entry,
                   isDrawable || extended == "cc.Graphics"
                       ? creator::describeExtendingScript(name, extended.substr(3))
                       : fmt::format("the script {} extends {}, which is not drawn", name, extended),
                   !isDrawable);
    }

    void checkClips(const Json& animation) {
        std::vector<const Json*> clips{&creator::savedField(animation, "defaultClip")};
        for (const Json& clip : creator::savedField(animation, "clips").items()) clips.push_back(&clip);
        for (const Json* clip : clips) {
            std::optional<ui::Problem> problem;
            if (assets_.find((*clip)["__uuid__"].text(), "clip", problem) == nullptr && problem)
                node_.problems.push_back({Warning::MissingClip, problem->message, file_.positionOf(animation)});
        }
    }

    void readOther(const std::string& type, const Json& entry) {
        if (!isEnabled(entry)) return;
        if (type.ends_with("Animation")) checkClips(entry);
        if (type == "cc.LabelOutline" && outline_ == nullptr) outline_ = &entry;
        if (type == "cc.LabelShadow" && shadow_ == nullptr) shadow_ = &entry;
        if (type.ends_with("Animation") && creator::savedField(entry, "playOnLoad").boolean() &&
            creator::savedField(entry, "defaultClip").isObject()) {
            node_.problems.push_back({Warning::AnimationNotPlayed,
                                      "an animation plays on load in the engine; the node is drawn as it was saved",
                                      file_.positionOf(entry)});
        } else if (type == "cc.VideoPlayer" || type == "cc.WebView") {
            node_.problems.push_back({Warning::NotDrawn,
                                      type + " lies over the engine's picture and costs no draw call; it is left out",
                                      file_.positionOf(entry)});
        }
    }

    ui::Node& node_;
    const creator::SavedFile& file_;
    creator::AssetResolver& assets_;
    const std::function<NodeId(const Json&)>& findNode_;
    const Json* outline_ = nullptr;
    const Json* shadow_ = nullptr;
};

}  // namespace

void readComponents(ui::Node& node, const creator::SavedFile& file, const Json& entry, creator::AssetResolver& assets,
                    const std::function<NodeId(const Json&)>& findNode,
                    const std::map<std::string, std::string>& scripts) {
    ComponentReader reader(node, file, assets, findNode);
    node.components.reserve(entry["_components"].items().size());
    for (const Json& reference : entry["_components"].items()) {
        const Json& component = file.entry(reference);
        if (const std::string& type = component["__type__"].text(); !type.empty()) {
            reader.read(creator::classOf(type, scripts, assets.index()), component);
        } else {
            node.problems.push_back({Warning::BrokenReference, creator::describeBroken(reference, "component"),
                                     file.positionOf(reference)});
        }
    }
    reader.finish();
}

}  // namespace quadshot::creator2
