#include "core/import/studio/node_reader.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::studio {
namespace {

using namespace std::string_view_literals;

constexpr auto classNames = std::to_array<std::pair<std::string_view, Class>>({
    {"Node", Class::Node},
    {"SingleNode", Class::Node},
    {"SimpleAudio", Class::Node},
    {"Sprite", Class::Sprite},
    {"Particle", Class::Particle},
    {"GameMap", Class::GameMap},
    {"ProjectNode", Class::ProjectNode},
    {"ImageView", Class::ImageView},
    {"Button", Class::Button},
    {"TextButton", Class::Button},
    {"Text", Class::Text},
    {"Label", Class::Text},
    {"TextArea", Class::Text},
    {"TextField", Class::TextField},
    {"TextBMFont", Class::TextBMFont},
    {"LabelBMFont", Class::TextBMFont},
    {"TextAtlas", Class::TextAtlas},
    {"LabelAtlas", Class::TextAtlas},
    {"CheckBox", Class::CheckBox},
    {"LoadingBar", Class::LoadingBar},
    {"Slider", Class::Slider},
    {"Panel", Class::Panel},
    {"Layout", Class::Panel},
    {"ScrollView", Class::ScrollView},
    {"ListView", Class::ListView},
    {"PageView", Class::PageView},
    // These are not drawn, but begin as all others do.
    {"ArmatureNode", Class::Unknown},
    {"SkeletonNode", Class::Unknown},
    {"BoneNode", Class::Unknown},
    {"TabControl", Class::Unknown},
});

std::string readClassName(const Record& tree) {
    std::string name = tree.text({0, "ctype"}, "");
    constexpr std::string_view suffix = "ObjectData";
    if (name.ends_with(suffix)) name.resize(name.size() - suffix.size());
    return name.empty() || name == "GameNode" || name == "GameLayer" || name == "Layer" ? "Node" : name;
}

LayoutAxis::Edge edgeNamed(const std::string& name) {
    using enum LayoutAxis::Edge;
    if (name == "LeftEdge" || name == "BottomEdge") return Low;
    if (name == "RightEdge" || name == "TopEdge") return High;
    return name == "BothEdge" ? Both : None;
}

struct LayoutFields {
    Field edge;
    Field usesPosition;
    Field usesSize;
    Field stretches;
    Field positionShare;
    Field sizeShare;
    Field lowMargin;
    Field highMargin;
};

constexpr LayoutFields horizontalFields{.edge = {10, "HorizontalEdge"},
                                        .usesPosition = {0, "PositionPercentXEnabled"},
                                        .usesSize = {4, "PercentWidthEnabled"},
                                        .stretches = {8, "StretchWidthEnable"},
                                        .positionShare = {2, "PrePosition/X"},
                                        .sizeShare = {6, "PreSize/X"},
                                        .lowMargin = {12, "LeftMargin"},
                                        .highMargin = {13, "RightMargin"}};
constexpr LayoutFields verticalFields{.edge = {11, "VerticalEdge"},
                                      .usesPosition = {1, "PositionPercentYEnabled"},
                                      .usesSize = {5, "PercentHeightEnabled"},
                                      .stretches = {9, "StretchHeightEnable"},
                                      .positionShare = {3, "PrePosition/Y"},
                                      .sizeShare = {7, "PreSize/Y"},
                                      .lowMargin = {15, "BottomMargin"},
                                      .highMargin = {14, "TopMargin"}};

/// The editor saves shares and margins for every node, and they can be nonsense. Those that are not used stay unread.
LayoutAxis readLayoutAxis(const Record& in, const LayoutFields& fields) {
    LayoutAxis axis{.edge = edgeNamed(in.text(fields.edge, "")),
                    .usesPosition = in.flag(fields.usesPosition, false),
                    .usesSize = in.flag(fields.usesSize, false),
                    .stretches = in.flag(fields.stretches, false)};
    if (axis.usesPosition || axis.edge == LayoutAxis::Edge::Both)
        axis.positionShare = in.number(fields.positionShare, 0);
    if (axis.usesSize || axis.stretches) axis.sizeShare = in.number(fields.sizeShare, 0);
    if (axis.edge != LayoutAxis::Edge::None || axis.stretches) {
        axis.lowMargin = in.number(fields.lowMargin, 0);
        axis.highMargin = in.number(fields.highMargin, 0);
    }
    return axis;
}

std::array<LayoutAxis, 2> readLayout(const Record& in) {
    return {readLayoutAxis(in, horizontalFields), readLayoutAxis(in, verticalFields)};
}

NodeOptions readBase(const Record& in) {
    const std::unique_ptr<Record> layout = in.table({20});
    return {.name = in.text({0, "Name"}, ""),
            .actionTag = in.integer({1, "ActionTag"}, 0),
            .rotationSkew = in.pair({2, "RotationSkewX", "RotationSkewY"}, {}),
            .zOrder = in.integer({3, "ZOrder"}, 0),
            .visible = in.flag({4, "VisibleForFrame"}, true),
            .alpha = in.byte({5, "Alpha"}, 255),
            .position = in.pair({7, "Position/X", "Position/Y"}, {}),
            .scale = in.pair({8, "Scale/ScaleX", "Scale/ScaleY"}, Vec2(1)),
            .anchor = in.pair({9, "AnchorPoint/ScaleX", "AnchorPoint/ScaleY"}, {}),
            .color = in.color({10, "CColor"}, white),
            .size = in.pair({11, "Size/X", "Size/Y"}, {}),
            .flipped = {in.flag({12, "FlipX"}, false), in.flag({13, "FlipY"}, false)},
            .layout = layout ? std::optional(readLayout(*layout)) : std::nullopt};
}

/// Reads the fields of one class. Their ids are those of the engine's CSParseBinary schema.
class ClassReader {
public:
    ClassReader(const Record& in, SavedNode& node, Diagnostics& diagnostics)
        : in_(in), node_(node), text_(node.text), panel_(node.panel), diagnostics_(diagnostics) {}

    void read() {
        switch (node_.kind) {
            case Class::Node:
            case Class::Unknown: return;
            case Class::Sprite: return readSprite();
            case Class::Particle: node_.blend = readOwnBlend(); [[fallthrough]];
            case Class::GameMap: node_.file = readResource(in_, {1, "FileData"}).path; return;
            case Class::ProjectNode: return readProjectNode();
            case Class::ImageView: readPicture(picture::main, {1, "FileData"}); return readSlicing(2);
            case Class::Button: return readButton();
            case Class::Text: return readText();
            case Class::TextField: return readTextField();
            case Class::TextBMFont: return readTextBMFont();
            case Class::TextAtlas: return readTextAtlas();
            case Class::CheckBox: return readCheckBox();
            case Class::LoadingBar: return readLoadingBar();
            case Class::Slider: return readSlider();
            case Class::Panel:
            case Class::PageView: return readPanel();
            case Class::ScrollView: return readScrollView();
            case Class::ListView: return readListView();
        }
    }

private:
    void readPicture(std::size_t place, Field field) { node_.pictures.at(place) = readResource(in_, field); }
    std::optional<Blend> readOwnBlend() {
        return readBlendFunc(in_, {2, "BlendFunc/Src", "BlendFunc/Dst"}, diagnostics_);
    }

    void readSlicing(int firstId) {
        if (!in_.flag({firstId + 2, "Scale9Enable"}, false)) return;
        node_.caps = in_.caps(firstId);
        node_.base.size = in_.pair({firstId + 1, "Size/X", "Size/Y"}, node_.base.size);
    }

    void readEffects(int firstId) {
        if (in_.flag({firstId, "OutlineEnabled"}, false)) {
            text_.outline = {in_.color({firstId + 1, "OutlineColor"}, black),
                             static_cast<float>(in_.integer({firstId + 2, "OutlineSize"}, 1))};
        }
        if (in_.flag({firstId + 3, "ShadowEnabled"}, false)) {
            text_.shadow = {
                in_.color({firstId + 4, "ShadowColor"}, black),
                {in_.number({firstId + 5, "ShadowOffsetX"}, 2), in_.number({firstId + 6, "ShadowOffsetY"}, -2)}};
        }
    }

    void readSprite() {
        readPicture(picture::main, {1, "FileData"});
        node_.blend = readOwnBlend();
    }

    void readProjectNode() {
        node_.file = in_.text({1, "FileData/Path"}, "");
        node_.speed = in_.number({2, "InnerActionSpeed"}, in_.byForm(0.F, 1.F));
    }

    void readButton() {
        readPicture(picture::main, {1, "NormalFileData"});
        node_.pressed = readResource(in_, {2, "PressedFileData"});
        readPicture(picture::disabled, {3, "DisabledFileData"});
        text_.font = readResource(in_, {4, "FontResource"});
        text_.text = in_.text({5, "ButtonText"}, "");
        text_.fontName = in_.text({6, "FontName"}, "");
        text_.fontSize = in_.integer({7, "FontSize"}, in_.byForm(0, 14));
        text_.color = in_.color({8, "TextColor"}, white);
        text_.color.a = 255;
        text_.align = text_.verticalAlign = Align::Center;
        readSlicing(9);
        node_.enabled = in_.flag({12, "DisplayState"}, true);
        readEffects(13);
    }

    void readFontAndText(std::string_view usualText) {
        text_.font = readResource(in_, {1, "FontResource"});
        text_.fontName = in_.text({2, "FontName"}, "");
        text_.fontSize = in_.integer({3, "FontSize"}, in_.byForm(0, 20));
        text_.text = in_.text({4, "LabelText"}, usualText);
    }

    void readText() {
        const auto readAlign = [&](Field field, std::array<std::string_view, 3> names) {
            return static_cast<Align>(std::clamp(in_.choice(field, names), 0, 2));
        };
        readFontAndText("Text Label");
        text_.color = node_.base.color;
        text_.area = glm::max(Vec2(in_.integer({5, "AreaWidth"}, 0), in_.integer({6, "AreaHeight"}, 0)), 0.F);
        text_.align = readAlign({7, "HorizontalAlignmentType"}, {"HT_Left", "HT_Center", "HT_Right"});
        text_.verticalAlign = readAlign({8, "VerticalAlignmentType"}, {"VT_Top", "VT_Center", "VT_Bottom"});
        text_.hasCustomSize = in_.flag({10, "IsCustomSize"}, false);
        readEffects(11);
    }

    void readTextField() {
        readFontAndText("");
        text_.hasCustomSize = true;
        text_.placeholder = in_.text({5, "PlaceHolderText"}, "Text Field");
        if (in_.flag({6, "PasswordEnable"}, false))
            text_.mask = toUtf8(toCodePoints(in_.text({7, "PasswordStyleText"}, "*")).substr(0, 1));
    }

    void readTextBMFont() {
        text_.font = readResource(in_, {1, "LabelBMFontFile_CNB"});
        text_.text = in_.text({2, "LabelText"}, "Fnt Text Label");
    }

    void readTextAtlas() {
        text_.font = readResource(in_, {1, "LabelAtlasFileImage_CNB"});
        text_.text = in_.text({2, "LabelText"}, "0123456789");
        const std::u32string first = toCodePoints(in_.text({3, "StartChar"}, ""));
        const Size cell{std::max(in_.integer({4, "CharWidth"}, 0), 1), std::max(in_.integer({5, "CharHeight"}, 0), 1)};
        text_.cells = {.cell = cell, .first = first.empty() ? U'\0' : first[0], .size = cell.vector().y};
    }

    void readCheckBox() {
        readPicture(picture::main, {1, "NormalBackFileData"});
        node_.pressed = readResource(in_, {2, "PressedBackFileData"});
        readPicture(picture::mark, {3, "NodeNormalFileData"});
        readPicture(picture::disabled, {4, "DisableBackFileData"});
        readPicture(picture::extra, {5, "NodeDisableFileData"});
        node_.checked = in_.flag({6, "CheckedState"}, in_.byForm(true, false));
        node_.enabled = in_.flag({7, "DisplayState"}, true);
    }

    void readLoadingBar() {
        readPicture(picture::main, {1, "ImageFileData"});
        node_.percent = in_.integer({2, "ProgressInfo"}, 80);
        constexpr Field direction{3, "ProgressType"};
        constexpr std::string_view fromLeft = "Left_To_Right";
        node_.fromRight = in_.isSource() ? in_.text(direction, fromLeft) != fromLeft : in_.integer(direction, 0) != 0;
    }

    void readSlider() {
        readPicture(picture::main, {1, "BackGroundData"});
        readPicture(picture::mark, {2, "BallNormalData"});
        node_.pressed = readResource(in_, {3, "BallPressedData"});
        readPicture(picture::disabled, {4, "BallDisabledData"});
        readPicture(picture::extra, {5, "ProgressBarData"});
        node_.percent = in_.integer({6, "PercentInfo"}, in_.byForm(50, 0));
        node_.enabled = in_.flag({7, "DisplayState"}, true);
    }

    void readPanel() {
        readPicture(picture::main, {1, "FileData"});
        panel_.clips = in_.flag({2, "ClipAble"}, false);
        panel_.solid = in_.color({3, "SingleColor"}, black);
        panel_.start = in_.color({4, "FirstColor"}, black);
        panel_.end = in_.color({5, "EndColor"}, black);
        const int fill = in_.integer({6, "ComboBoxIndex"}, 0);
        panel_.fill = static_cast<PanelOptions::Fill>(fill == 1 || fill == 2 ? fill : 0);
        panel_.fillAlpha = in_.byte({7, "BackColorAlpha"}, 255);
        panel_.vector = in_.pair({8, "ColorVector/ScaleX", "ColorVector/ScaleY"}, {0, -0.5F});
        panel_.across = 0.5F;
        readSlicing(9);
    }

    void readInnerSize() {
        readPanel();
        panel_.innerSize = in_.pair({12, "InnerNodeSize/Width", "InnerNodeSize/Height"}, {200, 300});
    }

    void readScrollView() {
        readInnerSize();
        constexpr std::array directions{""sv, "Vertical"sv, "Horizontal"sv, "Vertical_Horizontal"sv};
        const int direction = in_.choice({13, "ScrollDirectionType"}, directions);
        if (in_.flag({15, "BarEnabled"}, true)) panel_.bars = {direction != 1, direction != 2};
        panel_.barsHide = in_.flag({16, "BarAutoHide"}, true);
    }

    void readListView() {
        readInnerSize();
        panel_.gap = static_cast<float>(in_.integer({15, "ItemMargin"}, 0));
        panel_.axis = in_.text({16, "DirectionType"}, "") == "Vertical" ? 1 : 0;
        panel_.bars[panel_.axis] = true;
        if (panel_.axis == 1) {
            const std::string align = in_.text({17, "HorizontalType"}, "");
            panel_.across = align == "Align_Right" ? 1 : align == "Align_HorizontalCenter" ? 0.5F : 0;
        } else {
            const std::string align = in_.text({18, "VerticalType"}, "");
            panel_.across = align.empty() ? 1 : align == "Align_Bottom" ? 0 : 0.5F;
        }
    }

    const Record& in_;
    SavedNode& node_;
    TextOptions& text_;
    PanelOptions& panel_;
    Diagnostics& diagnostics_;
};

std::shared_ptr<SavedNode> readOwnFields(const Record& tree, Diagnostics& diagnostics) {
    auto node = std::make_shared<SavedNode>();
    node->className = readClassName(tree);
    node->savedAt = tree.location().position;
    const auto known = std::ranges::find(classNames, node->className, [](const auto& entry) { return entry.first; });
    node->kind = known != classNames.end() ? known->second : Class::Unknown;

    // In a .csd all of these are the one element.
    const std::unique_ptr<Record> holder = known != classNames.end() || tree.isSource() ? tree.table({2}) : nullptr;
    const std::unique_ptr<Record> options = holder ? holder->table({0}) : nullptr;
    if (!options) return node;
    const std::unique_ptr<Record> base = node->className == "Node" ? holder->table({0}) : options->table({0});
    if (base) node->base = readBase(*base);
    ClassReader(*options, *node, diagnostics).read();
    return node;
}

std::shared_ptr<const SavedNode> readSubtree(const Record& tree, int depth, std::size_t& count,
                                             Diagnostics& diagnostics) {
    if (!limits::treeDepth.allows(depth)) limits::treeDepth.refuse(depth, tree.location());
    ++count;
    if (!limits::creatorNodes.allows(static_cast<double>(count))) limits::creatorNodes.check(count, tree.location());
    const std::shared_ptr<SavedNode> node = readOwnFields(tree, diagnostics);
    for (const auto& child : tree.tables({1, "Children"}))
        node->children.push_back(readSubtree(*child, depth + 1, count, diagnostics));
    return node;
}

}  // namespace

Resource readResource(const Record& owner, Field field) {
    const std::unique_ptr<Record> in = owner.table(field);
    if (!in) return {};
    return {in->text({0, "Path"}, ""), in->text({1, "Plist"}, ""),
            in->choice({2, "Type"}, std::array{"Normal"sv, "PlistSubImage"sv}) == 1};
}

std::optional<Blend> readBlendFunc(const Record& owner, Field field, Diagnostics& diagnostics) {
    const std::optional<glm::ivec2> numbers = owner.blendFactors(field);
    if (!numbers) return std::nullopt;
    const std::optional<BlendFactor> source = blendFactorNumbered(numbers->x);
    const std::optional<BlendFactor> destination = blendFactorNumbered(numbers->y);
    if (source && destination && destination != BlendFactor::SrcAlphaSaturate) return Blend{*source, *destination};
    diagnostics.warn(
        Warning::IgnoredKey, owner.location(),
        fmt::format("{} and {} are not GL's blend factors; the usual ones are used", numbers->x, numbers->y));
    return std::nullopt;
}

std::shared_ptr<const SavedNode> readNodeTree(const Record& tree, Diagnostics& diagnostics) {
    std::size_t count = 0;
    return readSubtree(tree, 1, count, diagnostics);
}

}  // namespace quadshot::studio
