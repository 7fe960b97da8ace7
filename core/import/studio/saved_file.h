#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "core/base/source.h"
#include "core/ui/components.h"

namespace quadshot::studio {

/// The widgets come last, from ImageView on. The containers among those come last again, from Panel on.
enum class Class : std::uint8_t {
    Node,
    Unknown,
    Sprite,
    Particle,
    GameMap,
    ProjectNode,
    ImageView,
    Button,
    Text,
    TextField,
    TextBMFont,
    TextAtlas,
    CheckBox,
    LoadingBar,
    Slider,
    Panel,
    ScrollView,
    ListView,
    PageView,
};

/// This is a file, or a frame of a sheet. Paths are relative to the resource root.
struct Resource {
    std::string path{};
    std::string sheet{};
    bool isFrame = false;
};

/// This says what the layout pass does on one axis.
struct LayoutAxis {
    enum class Edge : std::uint8_t { None, Low, High, Both };

    Edge edge = Edge::None;
    bool usesPosition = false;
    bool usesSize = false;
    bool stretches = false;
    float positionShare = 0;
    float sizeShare = 0;
    float lowMargin = 0;
    float highMargin = 0;
};

/// Every class has these options.
struct NodeOptions {
    std::string name;
    int actionTag = 0;
    /// These are the clockwise degrees of the y axis, and of the x axis.
    Vec2 rotationSkew{};
    int zOrder = 0;
    bool visible = true;
    std::uint8_t alpha = 255;
    Vec2 position{};
    Vec2 scale{1};
    Vec2 anchor{};
    Color color;
    Vec2 size{};
    glm::bvec2 flipped{false};
    std::optional<std::array<LayoutAxis, 2>> layout;
};

struct TextOptions {
    std::string text;
    Resource font;
    std::string fontName;
    int fontSize = 0;
    Color color;
    Vec2 area{};
    bool hasCustomSize = false;
    Align align = Align::Start;
    Align verticalAlign = Align::Start;
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    std::string placeholder;
    /// A TextField that hides its characters shows this text for each.
    std::optional<std::string> mask;
    CharMap cells{};
};

struct PanelOptions {
    enum class Fill : std::uint8_t { None, Solid, Gradient };

    bool clips = false;
    Fill fill = Fill::None;
    std::uint8_t fillAlpha = 255;
    Color solid;
    Color start;
    Color end;
    Vec2 vector{};
    Vec2 innerSize{};
    /// This says whether it has a horizontal bar, and a vertical one.
    glm::bvec2 bars{false};
    bool barsHide = true;
    /// A list runs along this axis.
    int axis = 0;
    float gap = 0;
    /// This aligns items across the list: 0 is its left or bottom, and 1 its right or top.
    float across = 0;
};

/// These are the places of SavedNode::pictures.
namespace picture {
constexpr std::size_t main = 0;
/// This is the picture of a Button, the ball of a Slider or the box of a CheckBox, when the widget is not enabled.
constexpr std::size_t disabled = 1;
/// This is a Slider's ball, or a CheckBox's tick.
constexpr std::size_t mark = 2;
/// This is a Slider's fill, or the tick of a CheckBox that is not enabled.
constexpr std::size_t extra = 3;
constexpr std::size_t count = 4;
}  // namespace picture

/// This is a node as either form of file has it. Each class uses a part of the members.
struct SavedNode {
    Class kind = Class::Node;
    std::string className;
    TextPosition savedAt;
    NodeOptions base;
    std::array<Resource, picture::count> pictures{};
    /// A widget shows it only while it is touched, so it is never drawn here.
    Resource pressed{};
    /// This is the file of particles, a map or a nested screen.
    std::string file;
    /// This is the speed of a nested screen's timeline.
    float speed = 0;
    std::optional<Blend> blend;
    /// This is the middle rectangle, if it is sliced.
    std::optional<Rect> caps;
    bool enabled = true;
    bool checked = false;
    int percent = 0;
    bool fromRight = false;
    TextOptions text;
    PanelOptions panel;
    std::vector<std::shared_ptr<const SavedNode>> children;

    bool isWidget() const { return kind >= Class::ImageView; }
    bool isPanel() const { return kind >= Class::Panel; }
    bool scrolls() const { return kind >= Class::ScrollView; }
    bool isList() const { return kind >= Class::ListView; }
};

struct TimelineTrack {
    /// These are in the order in which they apply.
    enum class Kind : std::uint8_t {
        ActionValue,
        Alpha,
        AnchorPoint,
        BlendFunc,
        CColor,
        FileData,
        Position,
        RotationSkew,
        Scale,
        VisibleForFrame,
        ZOrder,
    };

    Kind kind;
    int actionTag = 0;
    /// It has at least one key. A key of ActionValue names the clip that a nested file jumps to, or else has the frame.
    ui::Track values{};
    /// FileData has one for each key. The keys get their assets once the resource root is known.
    std::vector<Resource> pictures{};
};

struct SavedTimeline {
    struct Clip {
        int first = 0;
        int last = 0;
    };

    /// This is the editor's name for the clip that is the whole timeline.
    static constexpr std::string_view wholeClip = "-- ALL --";

    std::vector<TimelineTrack> tracks;
    /// The key is a clip's name. A timeline with no tracks and no named clips has none at all.
    std::map<std::string, Clip> clips;
    /// It advances by this many frames in each frame of the game.
    float speed = 1;
    /// This hash of the keys and clips tells two timelines apart, as their curves cannot be compared.
    std::uint32_t fingerprint = 0;
};

struct SavedFile {
    std::vector<std::string> sheets;
    std::shared_ptr<const SavedNode> root;
    SavedTimeline timeline;
};

/// Reads a .csb or a .csd, and tells them apart by the extension.
SavedFile readSavedFile(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot::studio
