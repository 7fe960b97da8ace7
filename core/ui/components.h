#pragma once

#include <array>
#include <variant>

#include "core/assets/particle_config.h"
#include "core/draw/render_state.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/sprite/sprite.h"
#include "core/scene/skip_cause.h"
#include "core/ui/assets.h"
#include "core/ui/clip.h"

namespace quadshot {
struct GraphicsMesh;
struct ParticleMoment;
struct SkeletonMoment;
struct StreakMoment;
}  // namespace quadshot

namespace quadshot::ui {

struct UniformValues;

// Members are named as the editor's inspector names them. Pairs are [x, y]. A NodeId is one of the same Document.

struct ComponentBase {
    bool enabled = true;
    Origin origin;
};

struct Renderable : ComponentBase {
    Blend blend = straightAlpha;
    AssetRef<MaterialAsset> material;
    /// It has a copy of the material, which batches with nothing.
    bool ownsMaterial = false;
    std::shared_ptr<const UniformValues> uniforms;
};

struct Sprite : Renderable {
    enum class Type : std::uint8_t { Simple, Sliced, Tiled, Filled, Mesh };
    enum class SizeMode : std::uint8_t { Custom, Trimmed, Raw };

    AssetRef<FrameAsset> frame;
    Type type = Type::Simple;
    SizeMode sizeMode = SizeMode::Trimmed;
    bool trimmed = true;
    SpriteFill fill{.range = 0, .center = {}};
    bool grey = false;
    /// It is kept apart from `grey`, as a Button takes it back.
    bool greyedByButton = false;
};

struct Label : Renderable {
    std::string text;
    /// With no asset, the family is used.
    AssetRef<FontAsset> font;
    std::string fontFamily = "Arial";
    float fontSize = 40;
    float lineHeight = 40;
    float spacing = 0;
    Align align = Align::Start;
    Align verticalAlign = Align::Start;
    CreatorLabelProps::Overflow overflow = CreatorLabelProps::Overflow::None;
    bool wraps = true;
    CreatorLabelProps::Cache cacheMode = CreatorLabelProps::Cache::None;
    bool bold = false;
    bool italic = false;
    /// This is the underline's thickness, or 0 for none.
    float underline = 0;
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    /// This is the page of the dynamic atlas that its text is known to be on, from 1, or 0 for none.
    std::optional<int> atlasPage;
};

/// This holds what Spine's and DragonBones' components have alike.
struct Skeletal : Renderable {
    /// Has a node below the skeleton follow a bone.
    struct Socket {
        /// These are the names of the bone's ancestors and its own, with slashes between.
        std::string path;
        NodeId target = noNode;
    };

    AssetRef<SkeletonAsset> data;
    std::string animation;
    /// This says how many seconds of the animation have played at frame 0.
    double time = 0;
    double timeScale = 1;
    bool premultipliedAlpha = false;
    bool batches = false;
    bool isCached = false;
    std::vector<Socket> sockets;
};

struct Skeleton : Skeletal {
    std::string skin;
    bool loops = true;
    bool paused = false;
    bool tints = false;
    std::shared_ptr<const SkeletonMoment> moment;
};

struct Armature : Skeletal {
    std::string armature;
    /// 0 plays it for ever, and -1 as often as the animation says.
    int playTimes = -1;
};

struct Mask : ComponentBase {
    enum class Type : std::uint8_t { Rectangle, Ellipse, Image };

    Type type = Type::Rectangle;
    int segments = 64;
    AssetRef<FrameAsset> frame;
    /// Texels of this alpha or more let the children through.
    float alphaThreshold = 0.1F;
    bool inverted = false;
    /// An image mask has the shape of the node's Sprite, rather than of `frame`.
    bool usesSprite = false;
    /// A script has drawn this mesh in place of the rectangle or the ellipse.
    std::shared_ptr<const GraphicsMesh> mesh;
};

struct Graphics : ComponentBase {
    /// Only scripts draw into it, so a saved one has none.
    std::shared_ptr<const GraphicsMesh> mesh;
    /// Its colours are premultiplied before they are blended.
    Blend blend = premultipliedAlpha;
    /// Only Creator 3's is read. If its effect runs, that does the blending.
    AssetRef<MaterialAsset> material;
};

/// This is Creator 2's ParticleSystem, or Creator 3's ParticleSystem2D.
struct ParticleSystem : Renderable {
    /// These are the component's own values, or those of its plist.
    std::shared_ptr<const ParticleConfig> config;
    AssetRef<FrameAsset> frame;
    /// This plist takes the place of the frame when the config holds the image that is embedded in it.
    Path embeddedIn;
    bool playsOnLoad = true;
    bool removesOnFinish = false;
    /// It has run for this many seconds at frame 0.
    double time = 0;
    std::shared_ptr<const ParticleMoment> moment;
};

struct MotionStreak : Renderable {
    /// Only a trail that a state gives is drawn, with the whole image of this frame.
    AssetRef<FrameAsset> frame;
    std::shared_ptr<const StreakMoment> moment;
};

/// It draws nothing itself, but has a child for each layer of its map.
struct TiledMap : ComponentBase {
    AssetRef<TileMapAsset> map;
    bool culls = true;
};

struct TiledLayer : Renderable {
    /// The parent's TiledMap sets these. With no map it draws nothing.
    std::shared_ptr<const TileMapAsset> map;
    std::size_t layer = 0;
    bool culls = true;
};

struct TiledObjectGroup : ComponentBase {};

/// This is the size that a scene is designed for, and how it adapts to a frame of another.
struct DesignResolution {
    Vec2 size{960, 640};
    bool fitWidth = false;
    bool fitHeight = true;
    /// It fills the frame whatever their shapes, which only a script can ask for.
    bool stretches = false;
};

struct Canvas : ComponentBase {
    DesignResolution design;
};

struct Camera : ComponentBase {
    std::uint32_t cullingMask = everyCamera;
    double depth = 0;
    Clear clear{.depth = true, .stencil = true};
    Rect viewport{0, 0, 1, 1};
    float zoom = 1;
    /// It shows the screen's area, whatever the rest says.
    bool alignsWithScreen = true;
    bool orthographic = true;
    /// This is half of the height that the camera shows.
    float orthoSize = 10;
    float fov = 60;
    float near = 1;
    float far = 4096;
    /// The view has the shape of the viewport, rather than being squeezed into it, and clearing stays inside it.
    bool fitsViewport = false;
    bool fovIsHorizontal = false;
    /// It clears with the sky, and the scene has one.
    bool showsSky = false;
    /// This is the frame that covers the texture that it draws into, in place of the screen.
    AssetRef<FrameAsset> target;
};

struct Widget : ComponentBase {
    enum class Mode : std::uint8_t { Once, OnResize, Always };

    struct Margin {
        bool aligns = false;
        float amount = 0;
        /// The margin is in pixels, rather than a fraction of the target.
        bool isAbsolute = true;
    };

    struct Axis {
        Margin low;
        Margin center;
        Margin high;
    };

    std::array<Axis, 2> axes;
    /// noNode stands for the parent.
    NodeId target = noNode;
    Mode mode = Mode::OnResize;
    /// It aligns in this frame, whatever its mode.
    bool isDue = false;
};

struct Layout : ComponentBase {
    enum class Type : std::uint8_t { None, Horizontal, Vertical, Grid };
    enum class Resize : std::uint8_t { None, Container, Children };

    Type type = Type::None;
    Resize resize = Resize::None;
    /// This is the axis along which a grid's lines run.
    int startAxis = 0;
    Vec2 cellSize{40};
    Vec2 spacing{};
    /// The low padding is at the left and the bottom, and the high one at the right and the top.
    Vec2 lowPadding{};
    Vec2 highPadding{};
    /// Backwards means right to left along x, and top to bottom along y.
    glm::bvec2 backwards{false, true};
    bool affectedByScale = false;
    /// This puts a row or a column on the node's axis.
    bool alignsAcross = false;
    /// A grid may have a fixed number of columns or of rows. 0 means that it is not fixed.
    glm::ivec2 fixedCount{};
    /// With this it runs only when the boxes of its node and of the active children are no longer these.
    std::optional<std::vector<std::pair<NodeId, Vec4>>> restsWith;
};

struct Button : ComponentBase {
    enum class Transition : std::uint8_t { None, Color, Sprite, Scale };

    /// noNode stands for the Button's own node.
    NodeId target = noNode;
    bool interactable = true;
    Transition transition = Transition::None;
    Color normalColor = white;
    Color disabledColor{124, 124, 124};
    AssetRef<FrameAsset> normalFrame;
    AssetRef<FrameAsset> disabledFrame;
    bool greysWhenDisabled = false;
};

struct Slider : ComponentBase {
    NodeId handle = noNode;
    int axis = 0;
    float progress = 0.5F;
};

struct ScrollView : ComponentBase {
    NodeId content = noNode;
    glm::bvec2 scrolls{true};
    std::array<NodeId, 2> scrollbars{noNode, noNode};
    /// This says where it is scrolled to once all is laid out, in pixels from the content's top left.
    std::optional<Vec2> offset;
};

struct Scrollbar : ComponentBase {
    NodeId handle = noNode;
    bool autoHides = true;
};

/// The node also has a ScrollView.
struct PageView : ComponentBase {
    int axis = 0;
    /// Pages have their own sizes, and each is centred when it is shown.
    bool isFree = false;
    NodeId indicator = noNode;
    /// This is the page that it is turned to once all is laid out.
    std::optional<int> page;
};

struct PageIndicator : ComponentBase {
    AssetRef<FrameAsset> frame;
    int axis = 0;
    Vec2 cellSize{20};
    float spacing = 0;
};

struct ProgressBar : ComponentBase {
    enum class Mode : std::uint8_t { Horizontal, Vertical, Filled };

    NodeId bar = noNode;
    Mode mode = Mode::Horizontal;
    float totalLength = 1;
    float progress = 0.1F;
    bool reverse = false;
};

/// The node also has a Button.
struct Toggle : ComponentBase {
    bool checked = true;
    NodeId checkMark = noNode;
};

struct ToggleContainer : ComponentBase {
    bool allowsSwitchOff = false;
};

struct EditBox : ComponentBase {
    enum class InputFlag : std::uint8_t { Password, Sensitive, CapitalWords, CapitalSentence, AllCapitals, Default };

    std::string text;
    NodeId textLabel = noNode;
    NodeId placeholderLabel = noNode;
    AssetRef<FrameAsset> background;
    InputFlag inputFlag = InputFlag::Default;
    bool isMultiline = true;
    /// A negative length means no limit.
    int maxLength = 20;
};

/// It draws nothing itself, but makes a child for each piece of its text.
struct RichText : ComponentBase {
    static constexpr std::string_view textPieceName = "RICHTEXT_CHILD";
    static constexpr std::string_view imagePieceName = "RICHTEXT_Image_CHILD";

    /// This holds the text with its markup, and the style that pieces have where no tag says otherwise.
    Label label;
    /// It is absent if the text has the node's colour.
    std::optional<Color> color;
    /// This is the thickness of an underline. 0 means an eighth of the font size.
    float underline = 0;
    float maxWidth = 0;
    AssetRef<AtlasAsset> images;
    /// When its node's colour changes, all of the node's children take that colour.
    bool passesColorOn = false;
};

/// This is Creator 3's UIOpacity, which multiplies the alpha of the node's colour.
struct Opacity : ComponentBase {
    std::uint8_t value = 255;
};

/// This is Creator 3's Canvas or RenderRoot2D.
struct RenderRoot : ComponentBase {
    /// This is the node of the camera that is kept on it.
    NodeId alignedCamera = noNode;
};

/// This is Creator 3's Sorting2D.
struct Sorting : ComponentBase {
    /// This is its sorting layer and its order within that, as one number.
    int order = 0;
};

struct Animation : ComponentBase {
    std::vector<AssetRef<ClipAsset>> clips;
    /// This is the clip that starts when its node is first active.
    AssetRef<ClipAsset> playing;
    /// Its clock starts at this time, in seconds.
    double time = 0;

    /// Gives the first clip of that name, or none.
    AssetRef<ClipAsset> clipNamed(std::string_view name) const;
};

/// This is the class of a node, in an editor that has classes in place of components. The node's other components then
/// only hold what can change: its text, its picture, its progress and so on.
struct NodeClass : ComponentBase {
    /// This holds what else was saved. The importer derives from it.
    struct Options {
        Options() = default;
        Options(const Options&) = delete;
        Options& operator=(const Options&) = delete;
        virtual ~Options() = default;

        /// Gives the options in the editor's words, to tell a user what has changed.
        virtual std::vector<std::pair<std::string, std::string>> describe() const = 0;
    };

    std::string name;
    /// This says whether it has a picture or a fill of its own to show.
    bool draws = false;
    std::shared_ptr<const Options> options;
};

/// This is a user's script, which is not run.
struct Script : ComponentBase {
    std::string name;
    /// It extends a control, and so would do something on loading.
    bool extendsControl = false;
    /// The node has the class that it extends as well, in its place.
    bool isReadAsClass = false;
    /// These are its saved properties that are texts, by their names in the script.
    std::vector<std::pair<std::string, std::string>> texts;
};

/// This is something that the engine would draw and we do not, so that the node is listed as skipped.
struct Undrawn : ComponentBase {
    /// This is its class, as the file names it.
    std::string type;
    std::string reason;
    SkipCause cause = SkipCause::NotDrawn;
};

using Component =
    std::variant<Sprite, Label, Skeleton, Armature, Mask, Graphics, Canvas, Camera, Widget, Layout, Button, Slider,
                 ScrollView, Scrollbar, PageView, PageIndicator, ProgressBar, Toggle, ToggleContainer, EditBox,
                 RichText, Opacity, RenderRoot, Sorting, ParticleSystem, MotionStreak, TiledMap, TiledLayer,
                 TiledObjectGroup, Animation, NodeClass, Script, Undrawn>;

const ComponentBase& baseOf(const Component& component);
/// Gives the name that properties give to the type with this index in Component.
std::string_view typeNameOf(std::size_t type);
/// Gives the name that the editor shows, which for a script is that of its file.
std::string nameOf(const Component& component);

}  // namespace quadshot::ui
