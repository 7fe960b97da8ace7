#include "core/ui/renderer_lowering.h"

#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/creator_label/label_fits.h"
#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/scene/nodes/creator_tile_layer/creator_tile_layer.h"
#include "core/scene/nodes/draw_node/draw_node.h"
#include "core/scene/nodes/graphics/graphics.h"
#include "core/scene/nodes/motion_streak/motion_streak.h"
#include "core/ui/ignored_by_engine.h"
#include "core/ui/skeleton_lowering.h"

namespace quadshot::ui {
namespace {

Color withoutOpacity(Color color) {
    return {color.r, color.g, color.b};
}

void setTint(NodeDescription& out, Color color) {
    out.color = {color.r, color.g, color.b, out.color.a};
}

/// Gives the frame's triangles in a box of this size. A frame with none still counts as a sprite, so it gets one of no
/// area.
std::shared_ptr<const FramePolygon> stretchedMesh(const FrameLayout& frame, bool trimmed, Vec2 size,
                                                  const NumberCheck& check) {
    if (!frame.polygon || frame.polygon->triangles.empty())
        return std::make_shared<FramePolygon>(FramePolygon{{Vec2(0)}, {frame.rect.origin()}, {0, 0, 0}});
    const Vec2 shown = trimmed ? frame.rect.size() : frame.sourceSize;
    const Vec2 topLeft = trimmed ? (frame.sourceSize - shown) / 2.F + frame.offset * Vec2(1, -1) : Vec2(0);
    auto mesh = std::make_shared<FramePolygon>(*frame.polygon);
    for (Vec2& point : mesh->vertices) point = check((point - topLeft) * size / shown, "frame");
    for (Vec2& texel : mesh->texels) texel = check(texel, "frame");
    return mesh;
}

/// Sets what only painted text has.
void setPaintedStyle(CreatorLabelProps& props, const Label& label, const NumberCheck& check) {
    // Both engines paint the letters of Cache Mode CHAR plain.
    const bool isPlain = label.cacheMode == CreatorLabelProps::Cache::Char;
    props.faces.bold = props.faces.bold || (label.bold && !isPlain);
    props.faces.italic = props.faces.italic || (label.italic && !isPlain);
    props.underline = check(label.underline, "underline");
    props.cache = label.cacheMode;
    props.atlasPage = label.atlasPage;
    if (label.outline && label.outline->size > 0)
        props.outline = {label.outline->color, check(label.outline->size, "outline", limits::fontSize)};
    if (label.shadow)
        props.shadow = {label.shadow->color, check(label.shadow->offset, "shadow"),
                        check(std::max(label.shadow->blur, 0.F), "shadow")};
}

/// Refuses a number that is past the limit where it was saved.
void checkParticleNumbers(const ParticleConfig& config, const NumberCheck& check) {
    check(Vec2(config.duration, config.emissionRate), "emissionRate");
    for (const auto& [name, member] : creatorParticleSpreads)
        check(Vec2((config.*member).base, (config.*member).variance), name);
    check(config.sourcePosition, "sourcePos");
    check(config.positionVariance, "posVar");
    check(config.gravity, "gravity");
}

}  // namespace

RendererLowering::RendererLowering(Document& document, SceneDescription& scene, AssetLowering& assets)
    : document_(document), scene_(scene), assets_(assets), fits_(std::make_shared<LabelFits>()) {}

Vec2 RendererLowering::lower(NodeId id, NodeDescription& out) {
    const Component* renderer = document_[id].renderer();
    if (renderer == nullptr) return Vec2(0);
    if (const auto* sprite = std::get_if<Sprite>(renderer)) return lower(id, *sprite, out);
    if (const auto* label = std::get_if<Label>(renderer)) return lower(id, *label, out);
    if (const auto* skeleton = std::get_if<Skeleton>(renderer))
        return lowerSkeleton(document_, id, *skeleton, assets_, out);
    if (const auto* armature = std::get_if<Armature>(renderer))
        return lowerArmature(document_, id, *armature, assets_, out);
    if (const auto* mask = std::get_if<Mask>(renderer)) return lower(id, *mask, out);
    if (const auto* particles = std::get_if<ParticleSystem>(renderer)) return lower(id, *particles, out);
    if (const auto* tiles = std::get_if<TiledLayer>(renderer)) return lower(id, *tiles, out);
    if (const auto* streak = std::get_if<MotionStreak>(renderer)) return lower(id, *streak, out);
    return lower(id, std::get<Graphics>(*renderer), out);
}

Blend RendererLowering::blendOf(NodeId id, const Renderable& renderable) const {
    if (renderable.blend.destination == BlendFactor::SrcAlphaSaturate)
        throw InputError(document_.locationOf(id, renderable.origin.of("blend.destination")),
                         "SRC_ALPHA_SATURATE can only be the source factor");
    const MaterialAsset* material = renderable.material.asset.get();
    return material != nullptr ? material->blend.value_or(renderable.blend) : renderable.blend;
}

std::optional<SpriteProps> RendererLowering::pictureOf(NodeId id, const FrameAsset& frame, bool trimmed,
                                                       Transform& transform) {
    const Node& node = document_[id];
    const NumberCheck check(document_, id, node.origin);
    const Texture* texture = assets_.texture(*frame.image, id);
    if (texture == nullptr) return std::nullopt;
    SpriteProps props;
    props.frame = {texture, FrameLayout::untrimmed(check(frame.layout.rect, "frame"))};
    FrameLayout& layout = props.frame.layout;
    layout.rotated = frame.layout.rotated;
    props.packable = frame.packable;
    props.flipV = frame.image->targetSize.has_value();
    if (!trimmed) {
        layout.offset = check(frame.layout.offset, "frame");
        layout.sourceSize = check(glm::max(frame.layout.sourceSize, 0.F), "frame");
    }
    checkFrameBounds(
        props.frame, [&] { return document_.locationOf(id); }, assets_.sceneAssets().diagnostics());

    // A negative size mirrors the picture.
    props.flipX = node.size.x < 0;
    props.flipY = node.size.y < 0;
    transform.contentSize = check(glm::abs(node.size), "size");
    transform.anchor = check(glm::mix(node.anchor, 1.F - node.anchor, glm::bvec2(props.flipX, props.flipY)), "anchor");
    props.flipX = props.flipX != frame.flipped.x;
    props.flipY = props.flipY != frame.flipped.y;
    return props;
}

std::optional<SpriteProps> RendererLowering::shapeOf(NodeId id, const Sprite& sprite, Transform& transform) {
    const FrameAsset* frame = assets_.use(id, sprite.frame);
    if (frame == nullptr) return std::nullopt;
    const NumberCheck check(document_, id, sprite.origin);
    const bool mayShowMargins = sprite.type == Sprite::Type::Simple || sprite.type == Sprite::Type::Mesh;
    auto picture = pictureOf(id, *frame, !mayShowMargins || sprite.trimmed, transform);
    if (!picture) return std::nullopt;
    SpriteProps& props = *picture;
    if (sprite.type == Sprite::Type::Sliced || sprite.type == Sprite::Type::Tiled) {
        const Vec2 middle = glm::max(frame->layout.rect.size() - frame->topLeftCaps - frame->bottomRightCaps, 0.F);
        props.capInsets = check(Rect{frame->topLeftCaps.x, frame->topLeftCaps.y, middle.x, middle.y}, "frame");
        props.tiled = sprite.type == Sprite::Type::Tiled;
    } else if (sprite.type == Sprite::Type::Filled) {
        const SpriteFill& fill = sprite.fill;
        props.fill = {fill.type, check(fill.start, "fill.start"), check(fill.range, "fill.range"),
                      check(fill.center, "fill.center")};
    } else if (sprite.type == Sprite::Type::Mesh) {
        props.frame.layout.polygon = stretchedMesh(frame->layout, sprite.trimmed, transform.contentSize, check);
        props.frame.layout.sourceSize = transform.contentSize;
    }
    return picture;
}

Vec2 RendererLowering::lower(NodeId id, const Sprite& sprite, NodeDescription& out) {
    std::optional<SpriteProps> shape = shapeOf(id, sprite, out.transform);
    if (!shape) return Vec2(0);
    SpriteProps& props = *shape;
    // The blend is always given, as a premultiplied image does not change Creator's default blend, as it would the
    // scene format's.
    props.blend = blendOf(id, sprite);
    props.shader = sprite.grey || sprite.greyedByButton ? ShaderProps{.grey = true, .isOwn = sprite.ownsMaterial}
                                                        : assets_.shader(sprite, id);
    if (const MaterialAsset* material = sprite.material.asset.get())
        props.flipV = !props.shader.effect && material->effect && material->effect->sets("SAMPLE_FROM_RT");
    out.setProps(std::move(props));
    setTint(out, document_[id].color);
    return out.transform.anchor * out.transform.contentSize;
}

std::optional<CreatorLabelProps> RendererLowering::propsOf(NodeId id, const Label& label) {
    const NumberCheck check(document_, id, label.origin);
    CreatorLabelProps props;
    props.fits = fits_;
    props.text = label.text;
    props.fontSize = check(std::max(label.fontSize, 1.F), "fontSize", limits::fontSize);
    props.lineHeight = check(std::max(label.lineHeight, 0.F), "lineHeight");
    props.align = label.align;
    props.verticalAlign = label.verticalAlign;
    props.overflow = label.overflow;
    props.wraps = label.wraps;
    if (const Blend blend = blendOf(id, label); blend != straightAlpha) props.blend = blend;
    props.shader = assets_.shader(label, id);

    if (const FontAsset* font = assets_.use(id, label.font); font != nullptr && font->installed) {
        props.fontFamily = font->installed->family;
        props.faces.bold = font->installed->bold;
        props.faces.italic = font->installed->italic;
    } else if (font != nullptr) {
        if (!assets_.setFont(props, *font, id)) return std::nullopt;
    } else {
        const auto standIn = document_.fontStandIns.find(label.fontFamily);
        // The fonts that quadshot.json names are those that players have.
        const bool takesStandIn = standIn != document_.fontStandIns.end() &&
                                  assets_.sceneAssets().fontFamilies().filesFor({label.fontFamily}).empty();
        props.fontFamily = takesStandIn ? standIn->second : label.fontFamily;
    }
    if (!props.bitmapFont) {
        setPaintedStyle(props, label, check);
        props.outlineCastsShadow = document_.features.outlineCastsShadow && props.outline && props.shadow;
        if (document_.engine->text.paintsAtFrameScale && document_.features.paintsAtFrameScale)
            props.paintScale = std::clamp(document_.frameScale, 1.F, CreatorLabelProps::largestPaintScale);
        if (!hasCacheMode(document_.features, props.cache)) props.cache = CreatorLabelProps::Cache::None;
        props.findFaces(assets_.sceneAssets(), [&] { return check.locationOf("text"); });
    }
    if (props.bitmapFont || props.cache == CreatorLabelProps::Cache::Char)
        props.spacing = check(label.spacing, "spacing");
    return props;
}

RendererLowering::MeasuredLabel* RendererLowering::labelOf(NodeId id, const Label& label) {
    if (const auto known = labels_.find(id); known != labels_.end()) return &known->second;
    std::optional<CreatorLabelProps> props = propsOf(id, label);
    return props ? &(labels_[id] = {std::move(*props)}) : nullptr;
}

Vec2 RendererLowering::measure(NodeId user, const Label& label) {
    const std::optional<CreatorLabelProps> props = propsOf(user, label);
    return props ? props->measure({}, *document_.engine).size : Vec2(0);
}

void RendererLowering::sizeLabel(NodeId id) {
    Node& node = document_[id];
    const auto* label = std::get_if<Label>(node.renderer());
    if (label == nullptr) return;
    try {
        MeasuredLabel* measured = labelOf(id, *label);
        if (measured == nullptr || (measured->fit && measured->fit->size == node.size)) return;
        const Vec2 box = NumberCheck(document_, id, node.origin)(glm::max(node.size, 0.F), "size");
        node.size = measured->fit.emplace(measured->props.measure(box, *document_.engine)).size;
    } catch (InputError& error) {
        if (error.location.file.empty()) error.location = document_.locationOf(id, label->origin.of("text"));
        throw;
    }
}

std::optional<TextFit> RendererLowering::fitOf(NodeId id) const {
    const auto found = labels_.find(id);
    return found != labels_.end() ? found->second.fit : std::nullopt;
}

Vec2 RendererLowering::lower(NodeId id, const Label& label, NodeDescription& out) {
    const Node& node = document_[id];
    MeasuredLabel* measured = labelOf(id, label);
    if (measured == nullptr) return Vec2(0);
    CreatorLabelProps props = std::move(measured->props);
    labels_.erase(id);
    // Painted text takes the node's colour into its image, so that an outline is not tinted.
    if (props.bitmapFont) {
        setTint(out, node.color);
    } else {
        props.textColor = withoutOpacity(node.color);
    }
    out.setProps(std::move(props));

    const NumberCheck check(document_, id, node.origin);
    out.transform.contentSize = check(glm::max(node.size, 0.F), "size");
    out.transform.anchor = check(node.anchor, "anchor");
    return out.transform.anchor * out.transform.contentSize;
}

Vec2 RendererLowering::lower(NodeId id, const Mask& mask, NodeDescription& out) {
    const FrameAsset* frame = mask.type == Mask::Type::Image ? assets_.use(id, mask.frame) : nullptr;
    const Sprite* sprite = mask.usesSprite ? document_[id].find<Sprite>() : nullptr;
    Transform box;
    std::optional<SpriteProps> picture;
    if (frame != nullptr) picture = pictureOf(id, *frame, false, box);
    if (sprite != nullptr) picture = shapeOf(id, *sprite, box);
    if (mask.type == Mask::Type::Image && !picture) return Vec2(0);

    const Node& node = document_[id];
    NodeDescription& stencil = scene_.addNode(node.usedAt);
    stencil.name = ClipProps::stencilName;
    stencil.isAttachment = true;
    ClipProps clip;
    clip.inverted = mask.inverted;
    if (picture) {
        stencil.setProps(std::move(*picture));
        stencil.transform = box;
        // Creator keeps the texels at the threshold, and a ClippingNode only those above it.
        if (mask.alphaThreshold > 0)
            clip.alphaThreshold = (std::ceil(std::min(mask.alphaThreshold, 1.F) * 255) - 1) / 255;
    } else if (mask.mesh) {
        GraphicsProps drawn;
        drawn.mesh = mask.mesh;
        stencil.setProps(std::move(drawn));
    } else {
        const NumberCheck check(document_, id, node.origin);
        const Vec2 size = check(glm::abs(node.size), "size");
        const Vec2 center = check(node.corner() + node.size / 2.F, "anchor");
        const Vec2 corner = center - size / 2.F;
        constexpr int maxSegments = 10'000;
        DrawNodeProps outline;
        if (mask.type == Mask::Type::Ellipse) {
            outline.shapes.emplace_back(
                DrawNodeProps::Ellipse{center, size / 2.F, std::clamp(mask.segments, 3, maxSegments), white});
        } else {
            outline.shapes.emplace_back(DrawNodeProps::Rectangle{{corner.x, corner.y, size.x, size.y}, white});
        }
        stencil.setProps(std::move(outline));
    }
    out.setProps(clip);
    out.children.push_back(&stencil);
    return Vec2(0);
}

Vec2 RendererLowering::lower(NodeId id, const Graphics& graphics, NodeDescription& out) {
    if (graphics.mesh) {
        GraphicsProps props;
        props.mesh = graphics.mesh;
        props.blend = graphics.blend;
        props.shader.effect = assets_.sharedShader(graphics.material, id).effect;
        out.setProps(std::move(props));
    } else if (document_.engine->emptyGraphicsEndsBatch) {
        out.setProps(DrawNodeProps());
    }
    return Vec2(0);
}

Vec2 RendererLowering::lower(NodeId id, const MotionStreak& streak, NodeDescription& out) {
    MotionStreakProps props;
    props.moment = streak.moment;
    props.blend = blendOf(id, streak);
    if (const FrameAsset* frame = assets_.use(id, streak.frame)) props.texture = assets_.texture(*frame->image, id);
    out.setProps(std::move(props));
    return Vec2(0);
}

Vec2 RendererLowering::lower(NodeId id, const ParticleSystem& particles, NodeDescription& out) {
    checkParticleNumbers(*particles.config, NumberCheck(document_, id, particles.origin));
    CreatorParticleProps props;
    SpriteFrame& picture = props.picture.frame;
    if (const FrameAsset* frame = assets_.use(id, particles.frame)) {
        const Rect rect = NumberCheck(document_, id, particles.origin)(frame->layout.rect, "frame");
        picture = {assets_.texture(*frame->image, id), FrameLayout::untrimmed(rect)};
        picture.layout.rotated = frame->layout.rotated;
    } else if (!particles.embeddedIn.empty()) {
        picture.texture = assets_.embeddedTexture(particles.embeddedIn, particles.config->embeddedImage, id);
        const Vec2 size = picture.texture != nullptr ? picture.texture->size.vector() : Vec2(0);
        picture.layout = FrameLayout::untrimmed({0, 0, size.x, size.y});
        props.embeddedIn = particles.embeddedIn;
    }
    if (picture.texture == nullptr) return Vec2(0);

    props.config = particles.config;
    props.picture.blend = blendOf(id, particles);
    props.picture.shader = assets_.shader(particles, id);
    props.plays = particles.playsOnLoad;
    props.startTime = particles.time;
    props.moment = particles.moment;
    props.removesOnFinish = particles.removesOnFinish;
    out.setProps(std::move(props));
    return Vec2(0);
}

Vec2 RendererLowering::lower(NodeId id, const TiledLayer& tiles, NodeDescription& out) {
    if (!tiles.map) return Vec2(0);
    CreatorTileLayerProps props;
    props.file = tiles.map->file;
    props.map = tiles.map->map;
    props.layer = tiles.layer;
    props.findTextures([&](const MapImage& named) {
        if (const std::optional<Rect>& trim = tiles.map->images.at(named).trim) props.trims[named.name] = *trim;
        const ImageAsset* image = assets_.use(id, tiles.map->images.at(named).image);
        return image != nullptr ? assets_.texture(*image, id) : nullptr;
    });
    if (assets_.whySkipped(id) != nullptr) return Vec2(0);
    props.blend = blendOf(id, tiles);
    props.shader = assets_.shader(tiles, id);
    props.culls = tiles.culls;
    out.setProps(std::move(props));

    const Node& node = document_[id];
    const NumberCheck check(document_, id, node.origin);
    setTint(out, node.color);
    out.transform.contentSize = check(glm::max(node.size, 0.F), "size");
    // The engine's TiledLayer._syncAnchorPoint applies the node's scale once too often.
    out.transform.anchor = check(node.anchor * Vec2(node.scale), "anchor");
    return out.transform.anchor * out.transform.contentSize;
}

}  // namespace quadshot::ui
