#include "core/base/fields.h"
#include "core/scene/nodes/creator_particles/particle_moment.h"
#include "core/scene/nodes/graphics/graphics_mesh.h"
#include "core/scene/nodes/motion_streak/streak_moment.h"
#include "core/scene/nodes/skeleton/skeleton_moment.h"
#include "core/ui/property_rows.h"
#include "core/ui/rotation.h"
#include "core/ui/setters.h"
#include "core/ui/uniform_values.h"

namespace quadshot::ui {
namespace {

using Table = std::vector<Property>;
using PropertyType = Property::Type;
constexpr bool animated = true;
constexpr bool notAnimated = false;

/// Gives a step of a path that leads to one element of a vector or an array.
auto element(int index) {
    return [index](auto& all) -> auto& {
        if constexpr (requires { all.size(); }) {
            return all.at(static_cast<std::size_t>(index));
        } else {
            return all[index];
        }
    };
}

void addIdentityRows(Table& table) {
    PropertyRows<Node> node(table, animated);
    node.field("name", &Node::name);
    node.field("active", &Node::active).resizes().setBy<bool>([](Document& document, NodeId id, bool active) {
        if (!document[id].pinned.active) document[id].active = active;
        return true;
    });
    PropertyRows<Node> still(table, notAnimated);
    still.computed<std::uint32_t>("layer", [](const Node& own) { return own.cameraMask.value_or(0); })
        .savedAs({"cameraMask"})
        .setBy<std::uint32_t>([](Document& document, NodeId id, std::uint32_t mask) {
            // In Creator 2, a node that is in no group of its own is in its parent's.
            document[id].cameraMask =
                mask != 0 || document.engine->callsMasksLayers ? std::optional(mask) : std::nullopt;
            return true;
        });
    still.field("zOrder", &Node::zOrder);
    still
        .computed<int>(
            "vertexBuffer", [](const Node& own) { return own.vertexBuffer; },
            [](Node& own, int buffer) { own.vertexBuffer = buffer; })
        .within(0, 10'000);
}

void addTransformRows(Table& table) {
    PropertyRows<Node> node(table, animated);
    node.field("position", &Node::position).moves();
    node.computed<Vec2>("contentSize",
                        [](const Node& own) { return own.hasBox ? std::optional(own.size) : std::nullopt; })
        .resizes()
        .setBy<Vec2>(setContentSize);
    node.field("anchorPoint", &Node::anchor).resizes();
    node.field("scale", &Node::scale).typed(PropertyType::Scale).moves();
    const auto turnTo = [](Node& own, Vec3 angles) {
        own.angles = angles;
        own.euler.reset();
    };
    node.computed<Vec3>(
        "eulerAngles", [](const Node& own) { return own.angles; }, turnTo);
    node.computed<Vec3>(
            "euler", [](const Node& own) { return own.euler.value_or(own.angles); },
            [](Node& own, Vec3 degrees) {
                own.angles = anglesOfEuler(degrees);
                own.euler = degrees;
            })
        .alias();
    node.field("skew", &Node::skew);
    const auto addAxes = [&](auto member, std::initializer_list<std::string_view> names, Property::Effect effect) {
        int axis = 0;
        for (const std::string_view name : names) {
            node.field(name, member, element(axis)).alias();
            // Layout is flat, so it takes no notice of z.
            table.back().effect = axis++ < 2 ? effect : Property::Effect::None;
        }
    };
    addAxes(&Node::position, {"x", "y", "z"}, Property::Effect::Moves);
    addAxes(&Node::size, {"width", "height"}, Property::Effect::Resizes);
    addAxes(&Node::anchor, {"anchorX", "anchorY"}, Property::Effect::Resizes);
    addAxes(&Node::scale, {"scaleX", "scaleY", "scaleZ"}, Property::Effect::Moves);
    addAxes(&Node::skew, {"skewX", "skewY"}, Property::Effect::None);
    for (const auto& [name, sign] : {std::pair("angle", 1.F), std::pair("rotation", -1.F)}) {
        node.computed<float>(
                name, [sign = sign](const Node& own) { return sign * own.angles.z; },
                [turnTo, sign = sign](Node& own, float degrees) { turnTo(own, Vec3(0, 0, sign * degrees)); })
            .alias();
    }
}

void addColorRows(Table& table) {
    PropertyRows<Node> node(table, animated);
    node.computed<Color>("color",
                         [](const Node& own, const Document& document) -> std::optional<Color> {
                             if (!own.hasColor) return std::nullopt;
                             return document.engine->ui.hasOpacityComponent
                                        ? own.color
                                        : Color{own.color.r, own.color.g, own.color.b};
                         })
        .setBy<Color>(setColor);
    node.computed<float>("opacity",
                         [](const Node& own, const Document& document) {
                             const auto* factor = own.find<Opacity>();
                             return static_cast<float>(!document.engine->ui.hasOpacityComponent ? own.color.a
                                                       : factor != nullptr                      ? factor->value
                                                                                                : 255);
                         })
        .within(0, 255)
        .setBy<float>([](Document& document, NodeId id, float opacity) {
            // The engine keeps the fraction, so only 0 itself removes the node.
            setOpacity(document, id, opacity > 0 ? toChannel(std::max(opacity, 1.F)) : 0);
            return true;
        });
}

/// `path` leads from the component to its Renderable, if it is not one itself.
template <typename Owner, typename... Steps>
void addMaterialRows(PropertyRows<Owner>& rows, Steps... path) {
    rows.field("blend", path..., &Renderable::blend).savedAs({"blend.source", "blend.destination"});
    rows.field("material", path..., &Renderable::material).naming(AssetKind::Material).savedAs({"material"});
    rows.field("ownMaterial", path..., &Renderable::ownsMaterial);
    rows.field("uniforms", path..., &Renderable::uniforms).template readWith<UniformValues, readUniformValues>();
}

void addSpriteRows(Table& table) {
    PropertyRows<Sprite> sprite(table, animated);
    sprite.field("type", &Sprite::type).among({"simple", "sliced", "tiled", "filled", "mesh"});
    sprite.field("sizeMode", &Sprite::sizeMode).among({"custom", "trimmed", "raw"});
    sprite.field("spriteFrame", &Sprite::frame)
        .alsoCalled("sprite")
        .resizes()
        .setBy<AssetRef<FrameAsset>>(setSpriteFrame);
    sprite.field("trim", &Sprite::trimmed);
    sprite.computed<bool>(
        "grayscale", [](const Sprite& own) { return own.grey || own.greyedByButton; },
        [](Sprite& own, bool grey) {
            own.grey = grey;
            own.greyedByButton = false;
        });
    sprite.field("fillType", &Sprite::fill, &SpriteFill::type).among({"horizontal", "vertical", "radial"});
    for (const auto& [name, member] :
         {std::pair("fillStart", &SpriteFill::start), std::pair("fillRange", &SpriteFill::range)}) {
        sprite.computed<float>(
            name, [member = member](const Sprite& own) { return own.fill.*member; },
            [member = member](Sprite& own, float share) { own.fill.*member = std::clamp(share, -1.F, 1.F); });
    }
    sprite.field("fillCenter", &Sprite::fill, &SpriteFill::center);
    addMaterialRows(sprite);
}

/// Adds a flag that says whether an optional is there, and a property for each of its members, which exists only if it
/// is.
template <typename Owner, typename Reach, typename... Members>
void addOptionalRows(PropertyRows<Owner>& rows, std::string_view flag, Reach reach, Members... members) {
    using Held = typename std::remove_cvref_t<decltype(reach(std::declval<Owner&>()))>::value_type;
    rows.template computed<bool>(
        flag, [=](const Owner& own) { return reach(own).has_value(); },
        [=](Owner& own, bool isThere) {
            reach(own) = isThere ? std::optional(reach(own).value_or(Held())) : std::nullopt;
        });
    const auto addMember = [&](std::string_view name, auto member) {
        using T = std::remove_cvref_t<std::invoke_result_t<decltype(member), Held&>>;
        rows.template computed<T>(
            name,
            [=](const Owner& own) {
                return reach(own) ? std::optional<T>(std::invoke(member, *reach(own))) : std::nullopt;
            },
            [=](Owner& own, const T& value) {
                std::invoke(member, reach(own) ? *reach(own) : reach(own).emplace()) = value;
            });
    };
    (addMember(members.first, members.second), ...);
}

/// `label` leads from the component to the Label that holds its text.
template <typename Owner, typename Reach>
void addTextRows(PropertyRows<Owner>& rows, Reach label) {
    rows.field("string", label, &Label::text).alsoCalled("text");
    rows.field("font", label, &Label::font).naming(AssetKind::Font);
    rows.field("fontFamily", label, &Label::fontFamily);
    rows.field("fontSize", label, &Label::fontSize);
    rows.field("lineHeight", label, &Label::lineHeight).savedAs({"lineHeight"});
    rows.field("horizontalAlign", label, &Label::align).among({"left", "center", "right"});
    rows.field("verticalAlign", label, &Label::verticalAlign).among({"top", "center", "bottom"});
    rows.field("cacheMode", label, &Label::cacheMode).among({"none", "bitmap", "char"}).savedAs({"cacheMode"});
    addMaterialRows(rows, label);
}

void addLabelRows(Table& table) {
    PropertyRows<EditBox> box(table, notAnimated);
    box.field("maxLength", &EditBox::maxLength);
    box.field("inputFlag", &EditBox::inputFlag)
        .among({"password", "sensitive", "capitalWords", "capitalSentence", "allCapitals", "default"});
    box.field("multiline", &EditBox::isMultiline);
    box.field("string", &EditBox::text).alsoCalled("text").setBy<std::string>(setText);
    box.field("backgroundImage", &EditBox::background);
    box.field("textLabel", &EditBox::textLabel).typed(PropertyType::Node);
    box.field("placeholderLabel", &EditBox::placeholderLabel).typed(PropertyType::Node);

    PropertyRows<RichText> rich(table, notAnimated);
    addTextRows(rich, &RichText::label);
    rich.field("maxWidth", &RichText::maxWidth);
    rich.computed<Color>(
        "fontColor", [](const RichText& own) { return own.color; },
        [](RichText& own, Color color) { own.color = color; });
    rich.computed<int>(
            "atlasPage", [](const RichText& own) { return own.label.atlasPage; },
            [](RichText& own, int page) { own.label.atlasPage = page; })
        .within(0, 100);
    rich.field("imageAtlas", &RichText::images).naming(AssetKind::Atlas);

    PropertyRows<Label> label(table, animated, Property::Effect::Resizes);
    addTextRows(label, std::identity());
    label
        .computed<int>(
            "atlasPage", [](const Label& own) { return own.atlasPage; },
            [](Label& own, int page) { own.atlasPage = page; })
        .within(0, 100);
    label.field("spacingX", &Label::spacing).savedAs({"spacing"});
    label.field("overflow", &Label::overflow).among({"none", "clamp", "shrink", "resizeHeight"});
    label.field("enableWrapText", &Label::wraps);
    label.field("bold", &Label::bold);
    label.field("italic", &Label::italic);
    label.field("underlineHeight", &Label::underline);
    addOptionalRows(label, "outline", std::mem_fn(&Label::outline), std::pair("outlineColor", &TextOutline::color),
                    std::pair("outlineWidth", &TextOutline::size));
    addOptionalRows(label, "shadow", std::mem_fn(&Label::shadow), std::pair("shadowColor", &TextShadow::color),
                    std::pair("shadowOffset", &TextShadow::offset), std::pair("shadowBlur", &TextShadow::blur));
}

template <typename Owner>
void addTimeRow(PropertyRows<Owner>& rows) {
    rows.field("time", &Owner::time).within(0).alsoCalled("time");
}

template <typename Owner>
void addSkeletalRows(PropertyRows<Owner>& rows) {
    rows.template computed<std::string>(
            "animation", [](const Owner& own) { return own.animation; },
            [](Owner& own, const std::string& name) {
                own.animation = name;
                own.time = 0;
                if constexpr (std::is_same_v<Owner, Skeleton>) own.moment = nullptr;
            })
        .alsoCalled("play");
    addTimeRow(rows);
    rows.field("timeScale", &Skeletal::timeScale);
    rows.field("premultipliedAlpha", &Skeletal::premultipliedAlpha);
    rows.field("enableBatch", &Skeletal::batches);
    addMaterialRows(rows);
}

void addAnimationRows(Table& table) {
    PropertyRows<Skeleton> skeleton(table, notAnimated);
    skeleton.field("skeletonData", &Skeleton::data).naming(AssetKind::Skeleton);
    skeleton.field("skin", &Skeleton::skin).alsoCalled("skin");
    addSkeletalRows(skeleton);
    skeleton.field("loop", &Skeleton::loops);
    skeleton.field("paused", &Skeleton::paused);
    skeleton.field("useTint", &Skeleton::tints);
    skeleton.field("cached", &Skeletal::isCached);
    skeleton.field("moment", &Skeleton::moment).readWith<SkeletonMoment, readSkeletonMoment>();

    PropertyRows<Armature> armature(table, notAnimated);
    armature.field("dragonAsset", &Armature::data).naming(AssetKind::Armature);
    armature.field("armatureName", &Armature::armature);
    addSkeletalRows(armature);
    armature.field("playTimes", &Armature::playTimes);
    armature.field("cached", &Skeletal::isCached);

    PropertyRows<Animation> animation(table, notAnimated);
    animation
        .computed<std::string>(
            "clip", [](const Animation& own) { return own.playing.asset ? own.playing.asset->name : ""; },
            [](Animation& own, const std::string& name) {
                own.time = 0;
                own.playing = own.clipNamed(name);
            })
        .alsoCalled("play");

    addTimeRow(animation);

    PropertyRows<ParticleSystem> particles(table, notAnimated);
    particles.field("spriteFrame", &ParticleSystem::frame);
    particles.field("playOnLoad", &ParticleSystem::playsOnLoad);
    particles.field("autoRemoveOnFinish", &ParticleSystem::removesOnFinish);
    const auto addSetting = [&]<typename T>(std::string_view name, T ParticleConfig::*member) {
        return particles.computed<T>(
            name, [=](const ParticleSystem& own) { return (*own.config).*member; },
            [=](ParticleSystem& own, T value) {
                // Copies of a node share their settings.
                auto changed = std::make_shared<ParticleConfig>(*own.config);
                (*changed).*member = std::max(value, T());
                own.config = std::move(changed);
            });
    };
    addSetting("emissionRate", &ParticleConfig::emissionRate);
    addSetting("totalParticles", &ParticleConfig::maxParticles);
    addSetting("positionType", &ParticleConfig::positionType).among({"free", "relative", "grouped"});
    addMaterialRows(particles);
    addTimeRow(particles);
    particles.field("moment", &ParticleSystem::moment).readWith<ParticleMoment, readParticleMoment>();

    PropertyRows<MotionStreak> streak(table, notAnimated);
    addMaterialRows(streak);
    streak.field("texture", &MotionStreak::frame);
    streak.field("moment", &MotionStreak::moment).readWith<StreakMoment, readStreakMoment>();
}

void addShapeRows(Table& table) {
    PropertyRows<Mask> mask(table, notAnimated);
    mask.field("type", &Mask::type).among({"rectangle", "ellipse", "image"});
    mask.field("inverted", &Mask::inverted);
    mask.field("segments", &Mask::segments);
    mask.field("alphaThreshold", &Mask::alphaThreshold);
    mask.field("spriteFrame", &Mask::frame);
    mask.field("usesSprite", &Mask::usesSprite);
    mask.field("mesh", &Mask::mesh).readWith<GraphicsMesh, readGraphicsMesh>();

    PropertyRows<Graphics> graphics(table, notAnimated);
    graphics.field("blend", &Graphics::blend);
    graphics.field("material", &Graphics::material).naming(AssetKind::Material).savedAs({"material"});
    graphics.field("mesh", &Graphics::mesh).readWith<GraphicsMesh, readGraphicsMesh>();

    PropertyRows<TiledMap> map(table, notAnimated);
    map.field("enableCulling", &TiledMap::culls);
    map.field("tmxAsset", &TiledMap::map).naming(AssetKind::TileMap).setBy<AssetRef<TileMapAsset>>(setTileMap);
    PropertyRows<TiledLayer> layer(table, notAnimated);
    addMaterialRows(layer);
    PropertyRows<Sorting> sorting(table, notAnimated);
    sorting.field("sortingOrder", &Sorting::order).savedAs({"order"});
}

void addViewRows(Table& table) {
    PropertyRows<Canvas> canvas(table, notAnimated);
    canvas.field("designResolution", &Canvas::design, &DesignResolution::size);
    canvas.field("fitWidth", &Canvas::design, &DesignResolution::fitWidth);
    canvas.field("fitHeight", &Canvas::design, &DesignResolution::fitHeight);
    PropertyRows<RenderRoot> root(table, notAnimated);
    root.field("cameraComponent", &RenderRoot::alignedCamera).typed(PropertyType::Node);

    PropertyRows<Camera> camera(table, notAnimated);
    // The last row is "enabled", with which a clip switches the camera.
    table.back().isAnimated = true;
    camera.field("visibility", &Camera::cullingMask);
    camera.field("priority", &Camera::depth).within(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
    addOptionalRows(
        camera, "clearsColor", [](auto& own) -> auto& { return own.clear.color; },
        std::pair("clearColor", std::identity()));
    camera.field("clearsDepth", &Camera::clear, &Clear::depth);
    camera.field("clearsStencil", &Camera::clear, &Clear::stencil);
    camera.field("showsSky", &Camera::showsSky);
    camera.field("targetTexture", &Camera::target);
    camera.field("rect", &Camera::viewport);
    camera.field("zoomRatio", &Camera::zoom);
    camera.field("alignWithScreen", &Camera::alignsWithScreen);
    camera.field("ortho", &Camera::orthographic);
    camera.field("orthoHeight", &Camera::orthoSize);
    camera.field("fov", &Camera::fov);
    camera.field("fovIsHorizontal", &Camera::fovIsHorizontal);
    camera.field("near", &Camera::near);
    camera.field("far", &Camera::far);
}

void addWidgetRows(Table& table) {
    PropertyRows<Widget> widget(table, animated, Property::Effect::Moves);
    table.back().effect = Property::Effect::Resizes;
    const auto addMargin = [&](int axis, Widget::Margin Widget::Axis::*margin, const char* name,
                               std::string_view capitalized) {
        widget.field(std::string("isAlign").append(capitalized), &Widget::axes, element(axis), margin,
                     &Widget::Margin::aligns);
        widget.field(name, &Widget::axes, element(axis), margin, &Widget::Margin::amount);
        widget.field(std::string("isAbsolute").append(capitalized), &Widget::axes, element(axis), margin,
                     &Widget::Margin::isAbsolute);
    };
    addMargin(0, &Widget::Axis::low, "left", "Left");
    addMargin(0, &Widget::Axis::center, "horizontalCenter", "HorizontalCenter");
    addMargin(0, &Widget::Axis::high, "right", "Right");
    addMargin(1, &Widget::Axis::low, "bottom", "Bottom");
    addMargin(1, &Widget::Axis::center, "verticalCenter", "VerticalCenter");
    addMargin(1, &Widget::Axis::high, "top", "Top");
    widget.field("alignMode", &Widget::mode).among({"once", "onWindowResize", "always"});
    widget.field("target", &Widget::target).typed(PropertyType::Node);
}

void addLayoutRows(Table& table) {
    PropertyRows<Layout> layout(table, animated, Property::Effect::Resizes);
    layout.field("type", &Layout::type).among({"none", "horizontal", "vertical", "grid"});
    layout.field("resizeMode", &Layout::resize).among({"none", "container", "children"});
    layout.field("startAxis", &Layout::startAxis).among({"horizontal", "vertical"});
    layout.field("cellSize", &Layout::cellSize);
    layout.field("spacingX", &Layout::spacing, element(0));
    layout.field("spacingY", &Layout::spacing, element(1));
    layout.field("paddingLeft", &Layout::lowPadding, element(0));
    layout.field("paddingBottom", &Layout::lowPadding, element(1));
    layout.field("paddingRight", &Layout::highPadding, element(0));
    layout.field("paddingTop", &Layout::highPadding, element(1));
    layout.field("horizontalDirection", &Layout::backwards, element(0)).among({"leftToRight", "rightToLeft"});
    layout.field("verticalDirection", &Layout::backwards, element(1)).among({"bottomToTop", "topToBottom"});
    layout.field("affectedByScale", &Layout::affectedByScale);
    layout.field("align", &Layout::alignsAcross);
    layout.field("fixedColumns", &Layout::fixedCount, element(0)).within(0);
    layout.field("fixedRows", &Layout::fixedCount, element(1)).within(0);
}

void addButtonRows(Table& table) {
    PropertyRows<Button> button(table, notAnimated);
    button.field("target", &Button::target).typed(PropertyType::Node);
    button.field("transition", &Button::transition).among({"none", "color", "sprite", "scale"});
    button.field("normalColor", &Button::normalColor);
    button.field("disabledColor", &Button::disabledColor);
    button.field("normalSprite", &Button::normalFrame);
    button.field("disabledSprite", &Button::disabledFrame);
    button.field("enableAutoGrayEffect", &Button::greysWhenDisabled);
    button.field("interactable", &Button::interactable).alsoCalled("interactable").setBy<bool>(setInteractable);
}

void addControlRows(Table& table) {
    PropertyRows<ProgressBar> bar(table, animated, Property::Effect::Resizes);
    bar.field("barSprite", &ProgressBar::bar).typed(PropertyType::Node);
    bar.field("mode", &ProgressBar::mode).among({"horizontal", "vertical", "filled"});
    bar.field("totalLength", &ProgressBar::totalLength);
    bar.field("reverse", &ProgressBar::reverse);
    bar.field("progress", &ProgressBar::progress).alsoCalled("progress").setBy<float>(setProgress);

    PropertyRows<Slider> slider(table, notAnimated);
    slider.field("handle", &Slider::handle).typed(PropertyType::Node);
    slider.field("direction", &Slider::axis).among({"horizontal", "vertical"});
    slider.field("progress", &Slider::progress).alsoCalled("progress");

    PropertyRows<ToggleContainer> container(table, notAnimated);
    container.field("allowSwitchOff", &ToggleContainer::allowsSwitchOff);
    PropertyRows<Toggle> toggle(table, notAnimated);
    toggle.field("checkMark", &Toggle::checkMark).typed(PropertyType::Node);
    toggle.field("isChecked", &Toggle::checked).alsoCalled("checked").setBy<bool>(setChecked);
}

void addScrollingRows(Table& table) {
    PropertyRows<PageView> pages(table, notAnimated);
    pages.field("direction", &PageView::axis).among({"horizontal", "vertical"});
    pages.field("sizeMode", &PageView::isFree).among({"unified", "free"});
    pages.field("indicator", &PageView::indicator).typed(PropertyType::Node);
    pages
        .computed<int>(
            "page", [](const PageView& own) { return own.page.value_or(0); },
            [](PageView& own, int page) { own.page = page; })
        .within(0)
        .alsoCalled("page");

    PropertyRows<PageIndicator> indicator(table, notAnimated);
    indicator.field("spriteFrame", &PageIndicator::frame);
    indicator.field("direction", &PageIndicator::axis).among({"horizontal", "vertical"});
    indicator.field("cellSize", &PageIndicator::cellSize);
    indicator.field("spacing", &PageIndicator::spacing);

    PropertyRows<ScrollView> view(table, notAnimated);
    view.field("content", &ScrollView::content).typed(PropertyType::Node);
    view.field("horizontal", &ScrollView::scrolls, element(0));
    view.field("vertical", &ScrollView::scrolls, element(1));
    view.field("horizontalScrollBar", &ScrollView::scrollbars, element(0)).typed(PropertyType::Node);
    view.field("verticalScrollBar", &ScrollView::scrollbars, element(1)).typed(PropertyType::Node);
    view.computed<Vec2>(
            "offset", [](const ScrollView& own) { return own.offset; },
            [](ScrollView& own, Vec2 offset) { own.offset = offset; })
        .alsoCalled("scroll");

    PropertyRows<Scrollbar> bar(table, notAnimated);
    bar.field("handle", &Scrollbar::handle).typed(PropertyType::Node);
    bar.field("enableAutoHide", &Scrollbar::autoHides);
}

Table makeTable() {
    Table table;
    // A Button sets a sprite and a colour, and a sprite sets a size, so those come first.
    for (const auto add :
         {addIdentityRows, addButtonRows, addSpriteRows, addLabelRows, addShapeRows, addTransformRows, addColorRows,
          addViewRows, addWidgetRows, addLayoutRows, addControlRows, addScrollingRows, addAnimationRows})
        add(table);
    const PropertyRows<Undrawn> undrawn(table, notAnimated);
    return table;
}

}  // namespace

std::span<const Property> allProperties() {
    static const Table table = makeTable();
    return table;
}

}  // namespace quadshot::ui
