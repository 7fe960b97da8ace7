#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "core/draw/engines/engine_features.h"
#include "core/scene/transform.h"
#include "core/ui/components.h"
#include "core/ui/recording.h"

namespace quadshot::ui {

/// What an editor knows a node by, whatever its name and its place in the file.
struct NodeIdentity {
    /// The uuid of the scene or the prefab that saves the node.
    std::shared_ptr<const std::string> asset{};
    /// It is unique in that file, and empty if the file gives the node none.
    std::string fileId{};
};

/// A node in an editor's terms: its children are placed from its anchor, and its angles run anticlockwise.
struct Node {
    std::string name;
    Origin origin;
    NodeIdentity identity;
    /// In the file that was opened: for a part of a prefab, where that file uses the prefab.
    TextPosition usedAt;
    bool active = true;
    Vec3 position{};
    /// Where the position is counted from, if that is not the parent's anchor.
    Vec2 base{};
    /// Among its siblings, in an editor that saves one.
    int zOrder = 0;
    Vec3 angles{};
    /// What Creator 3 keeps as the node's Euler angles, if that is not worked out from `angles`.
    std::optional<Vec3> euler;
    Vec3 scale{1};
    Vec2 skew{};
    /// The skew turns each axis of the parent, rather than shearing those of the node.
    bool skewIsRotational = false;
    Vec2 size{};
    Vec2 anchor{0.5F};
    /// Alpha is the opacity.
    Color color;
    /// In Creator 3 a node has a size only with a UITransform, and a colour only with a renderer.
    bool hasBox = true;
    bool hasColor = true;
    /// Absent if it is the parent's.
    std::optional<std::uint32_t> cameraMask;

    /// A symmetric SafeArea keeps the larger inset at both ends of the screen.
    enum class SafeArea : std::uint8_t { None, Exact, Symmetric };
    SafeArea safeArea = SafeArea::None;

    /// A clip makes it active at some time.
    bool activatesLater = false;
    /// The bone that it follows, of the nearest skeleton above it.
    std::string bone;
    /// A component made it as the scene loaded, so no file has it.
    bool isSpawned = false;
    /// A script made it, so no file has it.
    bool isMade = false;
    /// A script has put its children in another order.
    bool isOrderedByScript = false;
    /// The vertex buffer that its renderer is known to be in, from 0.
    std::optional<int> vertexBuffer;
    /// What was set later than the engine's components act on loading, so that they leave it alone.
    struct Pinned {
        bool size = false;
        bool color = false;
        bool active = false;
    } pinned;
    /// What was set after layout, and so wins over Widgets, Layouts, controls and clips. It is in the table's order.
    std::vector<std::pair<const Property*, PropertyValue>> held;

    /// Disabled ones too.
    std::vector<Component> components;
    std::vector<Problem> problems;
    NodeId parent = noNode;
    std::vector<NodeId> children;

    /// The first that is enabled, or null.
    template <typename T>
    const T* find() const {
        for (const Component& component : components) {
            if (const T* found = std::get_if<T>(&component); found != nullptr && found->enabled) return found;
        }
        return nullptr;
    }
    template <typename T>
    T* find() {
        return const_cast<T*>(std::as_const(*this).find<T>());
    }

    /// The first, enabled or not, or null.
    template <typename T>
    T* findAny() {
        const auto found =
            std::ranges::find_if(components, [](const Component& each) { return std::holds_alternative<T>(each); });
        return found != components.end() ? &std::get<T>(*found) : nullptr;
    }

    /// Whether it has a picture or a text of its own to show, if it is active.
    bool isDrawable() const;
    /// The Sprite, Label, Mask or Graphics that draws, or null. Each that is enabled turns off the one before.
    const Component* renderer() const;
    /// Its own: the colour's alpha and any Opacity together.
    std::uint8_t opacity() const;
    /// What it goes by in a path.
    std::string_view label() const { return name.empty() ? std::string_view("Node") : name; }
    /// The bottom left corner, in the node's own space.
    Vec2 corner() const { return -anchor * size; }
    Transform placement() const;
    Affine localMatrix() const;
};

/// An editor's scene or prefab, whole and typed. Importers make it, layout edits it, and lowering turns it into a
/// SceneDescription. It is a value: a copy shares only assets.
class Document {
public:
    /// The scene, or the Canvas that a prefab is shown on.
    static constexpr NodeId top = 0;

    Document(std::string openedFile, const EngineProfile& profile)
        : file(std::move(openedFile)), engine(&profile), nodes_(1) {}

    /// As the last child, or with noNode outside the tree. References to other nodes stay good.
    NodeId addNode(NodeId parent);
    /// A node that a component makes as the scene loads. It comes from where its parent does, and is on its layer.
    NodeId spawnNode(NodeId parent, std::string name);
    Node& operator[](NodeId id) { return nodes_.at(id); }
    const Node& operator[](NodeId id) const { return nodes_.at(id); }

    std::size_t size() const { return nodes_.size(); }

    /// Whether it is a piece of a RichText that an editor saved from its own preview. The engine makes its own.
    bool isSavedPiece(NodeId id) const;
    /// Whether it is in the tree, and active with all its ancestors.
    bool isActiveInTree(NodeId id) const;
    /// Those that are active with all their ancestors, depth first from the top.
    std::vector<NodeId> activeNodes() const;
    Affine worldMatrix(NodeId id) const;
    /// Takes a point from the space of one node to that of another.
    Vec2 convertPoint(Vec2 point, NodeId from, NodeId to) const;
    /// `point` is in the space of the node `space`.
    void moveTo(NodeId id, Vec2 point, NodeId space);
    /// The step of a path that leads to each of the node's children.
    std::vector<std::string> stepsToChildren(NodeId id) const;
    std::string pathOf(NodeId id) const;
    /// Depth first, without the top. Where `visit` returns false, the node's children are left out.
    void forEachWithPath(const std::function<bool(NodeId, const std::string& path)>& visit) const;
    SourceLocation locationOf(NodeId id, const FilePosition& at) const;
    SourceLocation locationOf(NodeId id) const { return locationOf(id, (*this)[id].origin.object); }
    void report(NodeId id, const Problem& problem, Diagnostics& diagnostics) const;

    std::string file;
    const EngineProfile* engine;
    EngineFeatures features;
    bool isPrefab = false;
    /// The project's, for a document with no Canvas.
    DesignResolution design;
    /// Pixels of the frame to a unit of the scene, across. Fitting the document to a screen sets it.
    float frameScale = 1;
    /// The project has no settings folder, so `design` is only the editor's default.
    bool isDesignGuessed = false;
    /// What the project's settings say, where they differ from the engine's defaults.
    std::optional<int> vertexBufferSize;
    std::optional<bool> dynamicAtlas;

    /// A script has set `design`, which then wins over a Canvas.
    bool hasOwnDesign = false;
    /// It is a frame of the running game: scripts have done their work, and nothing is left to settle.
    bool isLive = false;
    std::shared_ptr<const KnownTextures> knownTextures;
    /// For a family of fonts that the browser lacked, the one that it drew in its place.
    std::map<std::string, std::string> fontStandIns;
    std::optional<Recording> recording;

private:
    std::deque<Node> nodes_;
};

}  // namespace quadshot::ui
