#include "core/import/creator2/renderers.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/draw/engines/creator2.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/text/text_textures.h"

namespace quadshot::creator {
namespace {

constexpr std::array<std::string_view, 4> drawnTypes{"cc.Sprite", "cc.Label", "cc.Mask", "cc.Graphics"};
constexpr std::array<std::string_view, 11> undrawnTypes{"cc.RichText",
                                                        "cc.ParticleSystem",
                                                        "cc.ParticleSystem3D",
                                                        "cc.TiledMap",
                                                        "cc.TiledLayer",
                                                        "cc.MotionStreak",
                                                        "cc.MeshRenderer",
                                                        "cc.SkinnedMeshRenderer",
                                                        "cc.PageViewIndicator",
                                                        "sp.Skeleton",
                                                        "dragonBones.ArmatureDisplay"};

/// A node has one renderer: each that is enabled turns off the one before.
const SavedComponent* rendererOf(const SavedNode& node) {
    const SavedComponent* last = nullptr;
    for (const SavedComponent& component : node.components) {
        if (std::ranges::count(drawnTypes, component.type) > 0) last = &component;
    }
    return last;
}

/// The class whose fields a script carries, or nothing.
std::string_view extendedRenderer(const SavedComponent& script) {
    const Json& entry = *script.entry;
    if (entry.has("_sizeMode") || entry.has("_isTrimmedMode") ||
        (entry.has("_spriteFrame") && entry.has("_materials") && !entry.has("_N$inverted")))
        return "Sprite";
    if (entry.has("_N$overflow") || entry.has("_N$horizontalAlign") || entry.has("_isSystemFontUsed")) return "Label";
    return entry.has("_N$alphaThreshold") ? "Mask" : "";
}

template <std::size_t Count>
std::string_view nameAt(const std::array<std::string_view, Count>& names, const Json& number) {
    const auto index = static_cast<std::size_t>(number.integer());
    return names[index < Count ? index : 0];
}

/// Writes the picture and the box that it fills. A negative size mirrors it. Returns the anchor in pixels.
Vec2 writePicture(const SavedNode& node, const NamedFrame& frame, bool trimmed, Written& out) {
    const FrameLayout& layout = frame.layout;
    const Vec2 size = glm::abs(node.size);
    const Vec2 anchor = glm::mix(node.anchor, 1.F - node.anchor, glm::lessThan(node.size, Vec2(0)));
    out.set("type", "Sprite")
        .set("image", frame.image)
        .set("rect", toJson(layout.rect))
        .setUnless("rotated", layout.rotated, false);
    if (!trimmed)
        out.setUnless("offset", layout.offset, Vec2(0)).setUnless("sourceSize", layout.sourceSize, layout.rect.size());
    out.set("contentSize", toJson(size)).setUnless("anchorPoint", anchor, Vec2(0.5F));
    out.setUnless("flipX", node.size.x < 0, false).setUnless("flipY", node.size.y < 0, false);
    return anchor * size;
}

void writeTextEffects(const SavedNode& node, const SavedComponent& label, Written& out) {
    const int style = label["styleFlags"].integer();
    out.setUnless("bold", (style & 1) != 0, false).setUnless("italic", (style & 2) != 0, false);
    const float underline = label.number("underlineHeight");
    if ((style & 4) != 0)
        out.set("underline", underline > 0 ? underline : std::max(label.number("fontSize", 40), 1.F) / 8);
    if (const SavedComponent* outline = node.find("cc.LabelOutline")) {
        out.set("outline", Json::Object{{"color", toJson(toColor((*outline)["color"]))},
                                        {"size", std::max(outline->number("width", 1), 0.F)}});
    }
    if (const SavedComponent* shadow = node.find("cc.LabelShadow")) {
        out.set("shadow", Json::Object{{"color", toJson(toColor((*shadow)["color"]))},
                                       {"offset", toJson(toVec2((*shadow)["offset"], Vec2(2)))},
                                       {"blur", std::max(shadow->number("blur", 2), 0.F)}});
    }
    const std::string_view cache = nameAt(CreatorLabelProps::cacheNames, label["cacheMode"]);
    out.setUnless("cacheMode", cache == "none" && label["batchAsBitmap"].boolean() ? "bitmap" : cache, "none");
}

}  // namespace

bool isScript(std::string_view type) {
    return !type.starts_with("cc.") && !type.starts_with("sp.") && !type.starts_with("dragonBones.");
}

Renderers::Renderers(const SavedTree& tree, const Path& folder, AssetStore& store)
    : tree_(tree), names_(tree, folder), scratchAssets_(scratch_, folder, store, discarded_) {
    scratch_.engine = &creator2Profile;
}

std::optional<NamedFrame> Renderers::frameOf(const SavedNode& node, const SavedComponent& sprite) {
    std::optional<NamedFrame> frame =
        node.frameOfButton != nullptr ? names_.frame(*node.frameOfButton, node) : std::nullopt;
    return frame ? frame : names_.frame(sprite["spriteFrame"], node);
}

void Renderers::sizeSprite(SavedNode& node) {
    const SavedComponent* sprite = node.find("cc.Sprite");
    const int mode = sprite != nullptr ? (*sprite)["sizeMode"].integer(1) : 0;
    if (mode == 0) return;
    if (const auto frame = frameOf(node, *sprite))
        node.size = mode == 2 ? frame->layout.sourceSize : frame->layout.rect.size();
}

void Renderers::sizeLabel(SavedNode& node) {
    const SavedComponent* label = rendererOf(node);
    if (label == nullptr || label->type != "cc.Label") return;
    if (const auto last = measuredLabels_.find(&node); last != measuredLabels_.end() && last->second == node.size)
        return;

    Written written(node.writtenAt);
    writeLabel(node, *label, written);
    ParseContext context{"", discarded_};
    try {
        Fields fields(Value(written.json, context, ""));
        NodeDescription description;
        readCreatorLabel({fields, description, scratchAssets_, {}, {}, {}});
        node.size = measuredLabels_[&node] =
            description.as<CreatorLabelProps>()->measure(glm::max(node.size, 0.F), creator2Profile);
    } catch (InputError& error) {
        if (error.location.file.empty()) error.location = tree_.locationOf(node);
        throw;
    }
}

Vec2 Renderers::write(const SavedNode& node, Written& out) {
    Vec2 origin(0);
    const SavedComponent* renderer = rendererOf(node);
    const std::string_view type = renderer != nullptr ? std::string_view(renderer->type) : "";
    if (type == "cc.Sprite") origin = writeSprite(node, *renderer, out);
    if (type == "cc.Label") origin = writeLabel(node, *renderer, out);
    if (type == "cc.Mask") writeMask(node, *renderer, out);
    if (type == "cc.Graphics") out.set("type", "DrawNode");
    writeSkipped(node, out);
    return origin;
}

Vec2 Renderers::writeSprite(const SavedNode& node, const SavedComponent& sprite, Written& out) {
    const std::optional<NamedFrame> frame = frameOf(node, sprite);
    if (!frame) return Vec2(0);
    const std::string_view kind = nameAt<5>({"simple", "sliced", "tiled", "filled", "mesh"}, sprite["type"]);
    if (kind == "mesh") {
        out.set("skipped", "a Sprite of type mesh is not drawn");
        return Vec2(0);
    }
    const Vec2 origin = writePicture(node, *frame, kind != "simple" || sprite["isTrimmedMode"].boolean(true), out);
    if (kind == "sliced" || kind == "tiled") {
        const Vec2 middle = glm::max(frame->layout.rect.size() - frame->topLeftCaps - frame->bottomRightCaps, 0.F);
        out.set("capInsets", toJson(Rect{frame->topLeftCaps.x, frame->topLeftCaps.y, middle.x, middle.y}))
            .setUnless("tiled", kind == "tiled", false);
    } else if (kind == "filled") {
        out.set("fill", Json::Object{{"type", nameAt<3>({"horizontal", "vertical", "radial"}, sprite["fillType"])},
                                     {"start", sprite.number("fillStart")},
                                     {"range", sprite.number("fillRange")},
                                     {"center", toJson(toVec2(sprite["fillCenter"]))}});
    }
    out.setUnless("color", Color{node.color.r, node.color.g, node.color.b}, white);
    names_.writeMaterial(sprite, node, out);
    return origin;
}

bool Renderers::writeFont(const SavedNode& node, const SavedComponent& label, Written& out) {
    const Asset* font = tree_.asset(label["file"]["__uuid__"], "font", node);
    const std::string extension = font != nullptr ? lowerCase(font->file.extension().string()) : "";
    if (extension == ".labelatlas") {
        const Json& meta = font->meta;
        if (const auto image = names_.image(meta["rawTextureUuid"], node)) {
            Written map(node.writtenAt);
            map.set("image", *image)
                .set("itemSize", Json::Array{meta["itemWidth"], meta["itemHeight"]})
                .set("startChar", meta["startChar"]);
            if (meta["fontSize"].integer() > 0) map.set("size", meta["fontSize"].integer());
            out.set("charMap", map.json);
            return true;
        }
    } else if (extension == ".fnt") {
        if (const auto image = names_.image(font->meta["textureUuid"], node)) out.set("fontImage", *image);
        out.set("font", names_.file(*font));
        return true;
    } else if (font != nullptr) {
        out.set("font", names_.file(*font));
        return false;
    }
    if (const std::string& family = label["fontFamily"].text(); !family.empty())
        out.setUnless("fontFamily", family, "Arial");
    return false;
}

Vec2 Renderers::writeLabel(const SavedNode& node, const SavedComponent& label, Written& out) {
    const Json& saved = label.entry->has("_string") ? (*label.entry)["_string"] : label["string"];
    out.set("type", "CreatorLabel").set("text", saved.isNumber() ? fmt::format("{}", saved.number()) : saved.text());
    const bool isBitmapFont = writeFont(node, label, out);
    out.set("fontSize", std::max(label.number("fontSize", 40), 1.F))
        .set("lineHeight", std::max(label.number("lineHeight", 40), 0.F));
    out.setUnless("align", nameAt<3>({"left", "center", "right"}, label["horizontalAlign"]), "left");
    out.setUnless("verticalAlign", nameAt<3>({"top", "center", "bottom"}, label["verticalAlign"]), "top");
    out.setUnless("overflow", nameAt(CreatorLabelProps::overflowNames, label["overflow"]), "none")
        .setUnless("wrap", label["enableWrapText"].boolean(true), true);
    // Painted text takes the node's colour into its image, so that an outline is not tinted.
    out.setUnless(isBitmapFont ? "color" : "textColor", Color{node.color.r, node.color.g, node.color.b}, white);
    if (isBitmapFont) {
        out.setUnless("spacing", label.number("spacingX"), 0);
    } else {
        writeTextEffects(node, label, out);
    }
    const Vec2 size = glm::max(node.size, 0.F);
    out.set("contentSize", toJson(size)).setUnless("anchorPoint", node.anchor, Vec2(0.5F));
    names_.writeMaterial(label, node, out);
    return node.anchor * size;
}

void Renderers::writeMask(const SavedNode& node, const SavedComponent& mask, Written& out) {
    const std::string_view kind = nameAt<3>({"rectangle", "ellipse", "image"}, mask["type"]);
    const Vec2 size = glm::abs(node.size);
    const Vec2 centre = node.corner() + node.size / 2.F;
    Written stencil(node.writtenAt);
    float threshold = 1;
    if (kind == "image") {
        const std::optional<NamedFrame> frame = names_.frame(mask["spriteFrame"], node);
        if (!frame) return;
        writePicture(node, *frame, false, stencil);
        // Creator keeps the texels at the threshold, and the format only those above it.
        const float saved = std::min(mask.number("alphaThreshold", 0.1F), 1.F);
        if (saved > 0) threshold = (std::ceil(saved * 255) - 1) / 255;
    } else if (kind == "ellipse") {
        const int segments = std::clamp(mask["segments"].integer(mask["segements"].integer(64)), 3, 10'000);
        stencil.set("type", "DrawNode")
            .set("shapes", Json::Array{Json::Object{{"type", "circle"},
                                                    {"center", toJson(centre)},
                                                    {"radius", toJson(size / 2.F)},
                                                    {"segments", segments}}});
    } else {
        const Vec2 corner = centre - size / 2.F;
        stencil.set("type", "DrawNode")
            .set("shapes", Json::Array{Json::Object{{"type", "rect"},
                                                    {"rect", toJson(Rect{corner.x, corner.y, size.x, size.y})}}});
    }
    out.set("type", "ClippingNode")
        .set("stencil", std::move(stencil.json))
        .setUnless("alphaThreshold", threshold, 1)
        .setUnless("inverted", mask["inverted"].boolean(), false);
}

void Renderers::writeSkipped(const SavedNode& node, Written& out) const {
    for (const SavedComponent& component : node.components) {
        if (std::ranges::count(undrawnTypes, component.type) > 0) out.set("skipped", component.type + " is not drawn");
        if (component.type == "cc.Camera" && component["targetTexture"].isObject())
            out.set("skipped", "a Camera with a target texture is not drawn");
        const std::string_view extended = isScript(component.type) ? extendedRenderer(component) : "";
        if (extended.empty()) continue;
        const std::string name = tree_.scriptName(component.type);
        out.set("skipped",
                fmt::format(
                    R"(the script {} extends {}; to draw it as one, add "scripts": {{"{}": "{}"}} to quadshot.json)",
                    name, extended, Path(name).extension().empty() ? name : Path(name).stem().string(), extended));
    }
}

}  // namespace quadshot::creator
