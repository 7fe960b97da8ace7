#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/import/loader.h"
#include "core/ui/document.h"
#include "core/ui/edit.h"

namespace quadshot {

/// docs/advice.md lists them.
enum class ProposalKind : std::uint8_t {
    Hide,
    DynamicAtlas,
    Packable,
    Atlas,
    Layer,
    Order,
    Label,
    Blend,
    Scissor,
    Material,
    CameraLayer,
    VertexBuffer,
    Modules,
    SkeletonBatch,
    SkeletonBlend,
    SkeletonPages
};
/// These are the names as reports and flags spell them.
inline constexpr std::array<std::string_view, 16> proposalKindNames{
    "hide",    "dynamicAtlas",  "packable",      "atlas",        "layer",       "order",
    "label",   "blend",         "scissor",       "material",     "cameraLayer", "vertexBuffer",
    "modules", "skeletonBatch", "skeletonBlend", "skeletonPages"};
inline std::string_view nameOf(ProposalKind kind) {
    return proposalKindNames.at(static_cast<std::size_t>(kind));
}

/// This says how a proposal could change the picture.
enum class Risk : std::uint8_t {
    None,
    AtlasRounding,
    WholeLines,
    SingleLetters,
    ExportedFont,
    OtherFont,
    OtherBlend,
    WholePixelClip,
    SwappedOverlap
};
/// Gives the words for the risk in reports.
std::string_view describe(Risk risk);

/// This is what a proposal changes in one place of a file. In a prefab, that is a change to a node of each copy.
struct ProposalPart {
    std::vector<NodeId> nodes{};
    Changes changes{};
    std::optional<ui::Edit> edit{};
    /// These make up for side effects of `edit`, so none is written alone.
    std::vector<ui::Edit> furtherEdits{};
    /// The part adds these names to the list in the proposal's text. With none, it adds those of its nodes.
    std::vector<std::string> names{};
    /// A script sets the value, makes the node or orders the children, so no file of the editor can change it.
    bool isScripted = false;
};

/// This is a change that might save draw calls. Whether it does is found by trying it.
struct Proposal {
    enum class Means : std::uint8_t { Editor, Script };
    /// Wide is a change to the project's settings, or to more than a field of what was there.
    enum class Reach : std::uint8_t { Narrow, Wide };

    ProposalKind kind;
    /// A long list in it is cut short.
    std::string text;
    Changes changes{};
    std::vector<NodeId> nodes{};
    Risk risk = Risk::None;
    /// This says what it costs in the running game, or else needs. It is empty if there is nothing to say.
    std::string caveat{};
    Means means = Means::Editor;
    Reach reach = Reach::Narrow;
    /// No script can notice it, so `fix` may make it without being asked.
    bool isUnnoticeable = false;
    /// If there are any, gatherParts() makes the text, the changes and the nodes of them.
    std::vector<ProposalPart> parts{};
    /// This is the text with "{}" in the place of its list.
    std::string pattern{};
    /// This is the text with its whole list. It is empty if `text` has that.
    std::string wholeText{};
    /// It names the nodes of the parts that are scripted. It is empty if there are none.
    std::string scriptNote{};

    /// Tells whether it leaves the picture alone, but for rounding.
    bool keepsLook() const { return risk == Risk::None || risk == Risk::AtlasRounding; }
    bool drawsInLayers() const { return kind == ProposalKind::Layer || kind == ProposalKind::Modules; }
    bool needsScript() const { return means == Means::Script || !scriptNote.empty(); }
    bool hasEdits() const {
        return !parts.empty() &&
               std::ranges::all_of(parts, [](const ProposalPart& part) { return part.edit.has_value(); });
    }

    /// Puts a list in the place of the "{}" in its text.
    void list(std::span<const std::string> names);
    void listNodes(const LoadedScene& scene);
    void gatherParts(const LoadedScene& scene);
};

/// Collects the parts of a proposal: one for each place where a file has a value.
class PartsByPlace {
public:
    /// The reference is good until the next call.
    ProposalPart& at(const ui::FilePosition& place);
    std::vector<ProposalPart> take() && { return std::move(parts_); }
    /// Gives the proposal these parts. It has no nodes if there are none.
    Proposal complete(Proposal proposal, const LoadedScene& scene) &&;

private:
    std::vector<ProposalPart> parts_;
    std::map<std::tuple<std::string, int, int>, std::size_t> indices_;
};

/// Gives what a node of the built tree was made from. It gives null if that is no node of an editor's document.
const ui::Node* documentNodeOf(const LoadedScene& scene, NodeId id);
/// Gives the node's Sprite or its Label, if that is what it draws.
const ui::Renderable* renderableOf(const LoadedScene& scene, NodeId id);

/// Builds the scene again with more changes, and takes it to the same frame.
std::unique_ptr<Director> buildWith(const LoadedScene& scene, const Changes& more, Diagnostics& diagnostics);
Changes changesOf(std::span<const Proposal> steps);

}  // namespace quadshot
