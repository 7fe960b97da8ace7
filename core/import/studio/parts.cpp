#include "core/import/studio/parts.h"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include "core/import/studio/layout.h"
#include "core/import/studio/texts.h"
#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/draw_node/draw_node.h"
#include "core/scene/nodes/layer/layer.h"
#include "core/scene/nodes/particles/particles.h"
#include "core/scene/nodes/tile_map/tile_map_node.h"

namespace quadshot::studio {
namespace {

/// Past all z orders of children, and within what a scene file may say.
constexpr int outermostZ = 1'000'000;

/// Helper::restrictCapInsetRect, through which ImageView and Button pass their caps.
Rect restricted(const Rect& caps, Vec2 whole) {
    const glm::bvec2 isTooLong = glm::greaterThan(caps.size(), whole);
    const Vec2 start = glm::mix(caps.origin(), whole / 2.F, isTooLong);
    const Vec2 length = glm::mix(caps.size(), Vec2(1), isTooLong);
    return {start.x, start.y, length.x, length.y};
}

/// Scale9Sprite::setCapInsets. The result is measured in the trimmed picture.
Rect middleOf(const Rect& caps, const FrameLayout& frame) {
    const Vec2 whole = frame.sourceSize;
    Vec2 start = caps.origin();
    Vec2 length = caps.size();
    if (start == Vec2(0) && length == Vec2(0)) start = length = whole / 3.F;
    for (const int i : {0, 1}) {
        if (start[i] > whole[i]) start[i] = 0;
        if (length[i] > whole[i]) length[i] = 1;
    }
    const Vec2 kept = frame.rect.size();
    start -= (whole - kept) / 2.F + frame.offset * Vec2(1, -1);
    const Vec2 low = glm::min(glm::max(start, 0.F), kept);
    const Vec2 high = glm::max(glm::min(start + length, kept), low);
    return {low.x, low.y, high.x - low.x, high.y - low.y};
}

class PartMaker {
public:
    PartMaker(const ui::Document& document, NodeId id, NodeDescription& out, SceneDescription& scene,
              ui::AssetLowering& assets)
        : document_(document),
          id_(id),
          node_(document[id]),
          instance_(instanceOf(node_)),
          saved_(*instance_.saved),
          out_(out),
          scene_(scene),
          assets_(assets),
          check_(document, id, node_.origin),
          size_(out.transform.contentSize) {}

    void run() {
        switch (saved_.kind) {
            case Class::Sprite: return drawSprite();
            case Class::Particle: return drawParticles();
            case Class::GameMap: return drawMap();
            case Class::ImageView: addPicture("@image", pictureOf(mainFrame()), size_); return;
            case Class::Button: return addButton();
            case Class::CheckBox: return addCheckBox();
            case Class::LoadingBar: return addBar(mainFrame(), node_.find<ui::ProgressBar>()->progress);
            case Class::Slider: return addSlider();
            default: break;
        }
        if (node_.find<ui::Label>() != nullptr) addText();
        if (saved_.isPanel()) addPanel();
    }

private:
    using Frame = ui::AssetRef<ui::FrameAsset>;

    struct Picture {
        SpriteProps props;
        bool isBlank = false;

        Vec2 size() const { return isBlank ? Vec2(0) : props.frame.layout.sourceSize; }
    };

    const Frame& mainFrame() const { return node_.find<ui::Sprite>()->frame; }
    bool isEnabled() const { return node_.find<ui::Button>()->interactable; }

    SpriteProps builtIn(std::string_view name) const {
        const BuiltinArt& art = *std::ranges::find(builtinArt(), name, &BuiltinArt::name);
        SpriteProps props;
        props.frame = {&assets_.sceneAssets().standIn(art), art.layout()};
        return props;
    }

    /// One that is not named, or is missing, is still a command.
    Picture pictureOf(const Frame& reference) const {
        const ui::FrameAsset* frame = assets_.use(id_, reference);
        const Texture* texture = frame != nullptr ? assets_.texture(*frame->image, id_) : nullptr;
        Picture made{{}, texture == nullptr};
        if (!reference.isSet() && reference.name) {
            assets_.sceneAssets().diagnostics().note(
                Warning::EditorArt, {document_.file},
                "the editor's own art in Default/ is absent, and so is blank, as in the engine; --stand-ins draws it");
        }
        if (made.isBlank) {
            made.props = builtIn("blank");
            made.props.blend = straightAlpha;
        } else {
            made.props.frame = {texture, frame->layout};
        }
        return made;
    }

    /// A control that is not enabled shows `disabled`, or without that picture `normal` in grey.
    Picture pictureForState(const Frame& normal, const Frame& disabled) const {
        if (!isEnabled() && assets_.use(id_, disabled) != nullptr) return pictureOf(disabled);
        Picture made = pictureOf(normal);
        made.props.shader.grey = !isEnabled();
        return made;
    }

    NodeDescription& addPart(std::string name) {
        NodeDescription& part = *out_.children.emplace_back(&scene_.addNode(node_.usedAt));
        part.name = std::move(name);
        part.localZ = saved_.scrolls() ? -outermostZ : -1;
        part.transform.position = Vec3(size_ / 2.F, 0);
        part.transform.anchor = Vec2(0.5F);
        return part;
    }

    NodeDescription& addPicture(std::string name, Picture picture, Vec2 size) {
        NodeDescription& part = addPart(std::move(name));
        const FrameLayout& frame = picture.props.frame.layout;
        part.transform.anchor = frame.anchor.value_or(Vec2(0.5F));
        part.transform.contentSize = size;
        if (saved_.caps && !picture.isBlank) {
            picture.props.capInsets =
                middleOf(saved_.isPanel() ? *saved_.caps : restricted(*saved_.caps, frame.sourceSize), frame);
        }
        part.setProps(std::move(picture.props));
        return part;
    }

    void drawSprite() {
        const ui::Sprite& sprite = *node_.find<ui::Sprite>();
        Picture picture = pictureOf(sprite.frame);
        if (saved_.blend || sprite.blend != premultipliedAlpha) picture.props.blend = sprite.blend;
        picture.props.flipX = saved_.base.flipped.x;
        picture.props.flipY = saved_.base.flipped.y;
        out_.setProps(std::move(picture.props));
    }

    void drawParticles() {
        if (!instance_.file) return;
        assets_.tryReading(*instance_.file, "particle file", id_, [&] {
            ParticleProps props = loadParticles(*instance_.file, assets_.sceneAssets());
            props.blend = saved_.blend.value_or(props.blend);
            out_.setProps(std::move(props));
        });
    }

    void drawMap() {
        if (!instance_.file) return;
        const auto addLayer = [&](std::string name) -> NodeDescription& {
            NodeDescription& layer = *out_.children.emplace_back(&scene_.addNode(node_.usedAt));
            layer.name = std::move(name);
            layer.isImplicit = true;
            return layer;
        };
        assets_.tryReading(*instance_.file, "map", id_, [&] {
            buildTileMap(out_, *instance_.file, assets_.sceneAssets(), addLayer,
                         [&] { return document_.locationOf(id_); });
        });
    }

    void addButton() {
        addPicture("@image", pictureForState(mainFrame(), instance_.pictures[picture::disabled]), size_);
        addText();
    }

    void addCheckBox() {
        const auto addStretched = [&](std::string name, Picture picture) {
            const Vec2 size = picture.isBlank ? Vec2(0) : size_;
            addPicture(std::move(name), std::move(picture), size);
        };
        const Frame& boxOff = instance_.pictures[picture::disabled];
        const Frame& tickOff = instance_.pictures[picture::extra];
        addStretched("@box", pictureForState(mainFrame(), tickOff.asset ? boxOff : Frame{}));
        if (node_.find<ui::Toggle>()->checked)
            addStretched("@tick", pictureOf(isEnabled() ? instance_.pictures[picture::mark] : tickOff));
    }

    /// It cuts its share from the untrimmed size, wherever the frame's rectangle ends.
    void addBar(const Frame& reference, float progress) {
        Picture picture = pictureOf(reference);
        const Vec2 whole = picture.size();
        const Vec2 shown = whole * Vec2(std::clamp(progress, 0.F, 1.F), 1);
        FrameLayout& frame = picture.props.frame.layout;
        frame = {{frame.rect.x, frame.rect.y, shown.x, shown.y}, frame.rotated, frame.offset, shown};
        picture.props.flipX = saved_.fromRight;
        Transform& transform = addPicture("@bar", std::move(picture), shown).transform;
        transform.anchor = {saved_.fromRight ? 1 : 0, 0.5F};
        transform.position = Vec3(size_ * transform.anchor, 0);
        if (whole.x > 0 && whole.y > 0) transform.scale = Vec3(check_(size_ / whole, "size"), 1);
    }

    void addSlider() {
        const float progress = std::clamp(node_.find<ui::Slider>()->progress, 0.F, 1.F);
        addPicture("@track", pictureOf(mainFrame()), size_);
        addBar(instance_.pictures[picture::extra], progress);
        Picture ball = pictureForState(instance_.pictures[picture::mark], instance_.pictures[picture::disabled]);
        const Vec2 natural = ball.size();
        addPicture("@ball", std::move(ball), natural).transform.position.x = size_.x * progress;
    }

    void addText() {
        MadeText text = makeText(document_, id_, assets_);
        const auto addLabel = [&](std::string name, auto props) -> NodeDescription& {
            NodeDescription& part = addPart(std::move(name));
            part.transform.contentSize = text.fit.size;
            // Text::labelScaleChangedWithSize squeezes a label that has outgrown its box.
            if (saved_.kind == Class::Text && text.fit.size.y > size_.y)
                part.transform.scale.y = size_.y / text.fit.size.y;
            part.setProps(std::move(props));
            return part;
        };
        if (auto* props = std::get_if<LabelProps>(&text.props)) addLabel("@label", std::move(*props));
        const auto* system = std::get_if<CreatorLabelProps>(&text.props);
        if (system == nullptr) return;
        if (!text.shadow) {
            addLabel("@label", *system);
            return;
        }
        CreatorLabelProps dark = *system;
        dark.textColor = text.shadow->color;
        const bool sharesTexture = dark.textColor == system->textColor;
        NodeDescription& shadow = addLabel(sharesTexture ? "@label" : "@shadow", std::move(dark));
        shadow.transform.position += Vec3(text.shadow->offset, 0);
        if (sharesTexture) {
            shadow.repeat = {.count = 2, .columns = 2, .step = -text.shadow->offset};
        } else {
            addLabel("@label", *system);
        }
    }

    void addPanel() {
        if (saved_.panel.clips) addClip();
        if (saved_.panel.fill != PanelOptions::Fill::None) addFill();
        if (mainFrame().name || saved_.caps) {
            Picture picture = pictureOf(mainFrame());
            const Vec2 size = saved_.caps ? size_ : picture.size();
            if (!picture.isBlank || saved_.caps) addPicture("@image", std::move(picture), size);
        }
        for (const int axis : {1, 0}) {
            if (saved_.panel.bars[axis]) addScrollBar(axis);
        }
        // A ClippingNode with only its stencil draws nothing, but Layout::stencilClippingVisit always clips.
        if (saved_.panel.clips && out_.children.size() == 1 && node_.children.empty()) addPart("@empty");
    }

    void addClip() {
        NodeDescription& stencil = *out_.children.emplace_back(&scene_.addNode(node_.usedAt));
        stencil.name = ClipProps::stencilName;
        stencil.isAttachment = true;
        DrawNodeProps box;
        box.shapes.emplace_back(DrawNodeProps::Rectangle{{0, 0, size_.x, size_.y}, white});
        stencil.setProps(std::move(box));
        out_.setProps(ClipProps());
    }

    void addFill() {
        const PanelOptions& panel = saved_.panel;
        const bool isGradient = panel.fill == PanelOptions::Fill::Gradient;
        NodeDescription& part = addPart("@fill");
        part.transform = {.anchor = Vec2(0.5F), .contentSize = size_, .positionIsCorner = true};
        part.color = isGradient ? panel.start : panel.solid;
        part.color.a = panel.fillAlpha;
        LayerProps props;
        if (isGradient) {
            props.gradient = {.end = {panel.end.r, panel.end.g, panel.end.b},
                              .vector = panel.vector != Vec2(0) ? panel.vector : Vec2(0, -1)};
        }
        part.setProps(props);
    }

    /// One that has faded out is still drawn.
    void addScrollBar(int axis) {
        constexpr float margin = 20;
        constexpr float thickness = 12;
        constexpr float capLength = 6;
        constexpr Color barColor{52, 65, 87, 102};
        const float view = size_[axis];
        const float inner = innerSizeOf(document_, id_)[axis];
        const float length = check_(inner > 0 ? std::abs(view - 2 * margin) * view / inner : 0, "size");
        const float start = axis == 1 && inner > view ? view - margin - length : margin;
        const auto addPiece = [&](std::string_view art, float from, float extent) {
            NodeDescription& part = addPart("@scrollBar");
            part.localZ = outermostZ;
            part.color = barColor;
            if (saved_.panel.barsHide) part.color.a = 0;
            part.transform.contentSize = {thickness, extent};
            part.transform.rotation.z = axis == 0 ? 90 : 0;
            part.transform.position[axis] = from + extent / 2;
            part.transform.position[1 - axis] = axis == 1 ? size_.x - margin : margin;
            part.setProps(builtIn(art));
        };
        addPiece("scroll_bar_cap", start + length, capLength);
        addPiece("scroll_bar_cap", start - capLength, capLength);
        addPiece("scroll_bar_body", start, length);
    }

    const ui::Document& document_;
    NodeId id_;
    const ui::Node& node_;
    const Instance& instance_;
    const SavedNode& saved_;
    NodeDescription& out_;
    SceneDescription& scene_;
    ui::AssetLowering& assets_;
    ui::NumberCheck check_;
    Vec2 size_;
};

}  // namespace

void addParts(const ui::Document& document, NodeId id, NodeDescription& out, SceneDescription& scene,
              ui::AssetLowering& assets) {
    PartMaker(document, id, out, scene, assets).run();
}

int localZAmongParts(const SavedNode& parent, int zOrder) {
    // A list keeps the order of its file.
    if (parent.isList()) return 0;
    const int inside = std::clamp(zOrder, 2 - outermostZ, outermostZ - 1);
    return parent.isWidget() && inside < 0 ? inside - 1 : inside;
}

}  // namespace quadshot::studio
