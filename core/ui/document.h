#pragma once

#include <deque>
#include <functional>
#include <utility>

#include "core/draw/engines/engine_features.h"
#include "core/scene/transform.h"
#include "core/ui/components.h"
#include "core/ui/recording.h"

namespace quadshot::ui {

/// This is what an editor knows a node by, whatever its name and its place in the file.
struct NodeIdentity {
    /// This is the uuid of the scene or the prefab that saves the node.
    std::shared_ptr<const std::string> asset{};
    /// It is unique in that file, and empty if the file gives the node none.
    std::string fileId{};
};

/// This is a node in an editor's terms: its children are placed from its anchor, and its angles run anticlockwise.
struct Node {
    std::string name;
    Origin origin;
    NodeIdentity identity;
    /// This is its place in the file that was opened. For a part of a prefab, it is where that file uses the prefab.
    TextPosition usedAt;
    bool active = true;
    Vec3 position{};
    /// The position is counted from this point, if it is not counted from the parent's anchor.
    Vec2 base{};
    /// This orders it among its siblings, in an editor that saves such a number.
    int zOrder = 0;
    Vec3 angles{};
    /// Creator 3 keeps these as the node's Euler angles, if it does not work them out from `angles`.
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
    /// It is absent if the node has its parent's mask.
    std::optional<std::uint32_t> cameraMask;

    /// A symmetric SafeArea keeps the larger inset at both ends of the screen.
    enum class SafeArea : std::uint8_t { None, Exact, Symmetric };
    SafeArea safeArea = SafeArea::None;

    /// A clip makes it active at some time.
    bool activatesLater = false;
    /// This is the bone that it follows, which belongs to the nearest skeleton above it.
    std::string bone;
    /// A component made it as the scene loaded, so no file has it.
    bool isSpawned = false;
    /// A script made it, so no file has it.
    bool isMade = false;
    /// A script has put its children in another order.
    bool isOrderedByScript = false;
    /// This is the vertex buffer that its renderer is known to be in, from 0.
    std::optional<int> vertexBuffer;
    /// These values were set after the engine's components acted on loading, so the components leave them alone.
    struct Pinned {
        bool size = false;
        bool color = false;
        bool active = false;
    } pinned;
    /// These values were set after layout, and so win over Widgets, Layouts, controls and clips. They are in the
    /// table's order.
    std::vector<std::pair<const Property*, PropertyValue>> held;

    /// Disabled components are here too.
    std::vector<Component> components;
    std::vector<Problem> problems;
    NodeId parent = noNode;
    std::vector<NodeId> children;

    /// Gives the first component of this type that is enabled, or null.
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

    /// Gives the first component of this type, enabled or not, or null.
    template <typename T>
    T* findAny() {
        const auto found =
            std::ranges::find_if(components, [](const Component& each) { return std::holds_alternative<T>(each); });
        return found != components.end() ? &std::get<T>(*found) : nullptr;
    }

    /// Tells whether it has a picture or a text of its own to show, if it is active.
    bool isDrawable() const;
    /// Gives the Sprite, Label, Mask or Graphics that draws, or null. Each that is enabled turns off the one before.
    const Component* renderer() const;
    /// Gives the node's own opacity, which is the colour's alpha and any Opacity together.
    std::uint8_t opacity() const;
    /// Gives the name that the node goes by in a path.
    std::string_view label() const { return name.empty() ? std::string_view("Node") : name; }
    /// Gives the bottom left corner, in the node's own space.
    Vec2 corner() const { return -anchor * size; }
    Transform placement() const;
    Affine localMatrix() const;
};

/// This is an editor's scene or prefab, whole and typed. Importers make it, layout edits it, and lowering turns it into
/// a SceneDescription. It is a value: a copy shares only assets.
class Document {
public:
    /// The top node is the scene, or the Canvas that a prefab is shown on.
    static constexpr NodeId top = 0;

    Document(std::string openedFile, const EngineProfile& profile)
        : file(std::move(openedFile)), engine(&profile), nodes_(1) {}

    /// Adds a node as the last child, or outside the tree if `parent` is noNode. References to other nodes stay good.
    NodeId addNode(NodeId parent);
    /// Adds a node that a component makes as the scene loads. It comes from where its parent does, and is on its layer.
    NodeId spawnNode(NodeId parent, std::string name);
    Node& operator[](NodeId id) { return nodes_.at(id); }
    const Node& operator[](NodeId id) const { return nodes_.at(id); }

    std::size_t size() const { return nodes_.size(); }

    /// Tells whether it is a piece of a RichText that an editor saved from its own preview. The engine makes its own.
    bool isSavedPiece(NodeId id) const;
    /// Tells whether it is in the tree, and active with all its ancestors.
    bool isActiveInTree(NodeId id) const;
    /// Gives the nodes that are active with all their ancestors, depth first from the top.
    std::vector<NodeId> activeNodes() const;
    Affine worldMatrix(NodeId id) const;
    /// Takes a point from the space of one node to that of another.
    Vec2 convertPoint(Vec2 point, NodeId from, NodeId to) const;
    /// `point` is in the space of the node `space`.
    void moveTo(NodeId id, Vec2 point, NodeId space);
    /// Gives the step of a path that leads to each of the node's children.
    std::vector<std::string> stepsToChildren(NodeId id) const;
    std::string pathOf(NodeId id) const;
    /// Visits the nodes below the top, depth first. Where `visit` returns false, the node's children are left out.
    void forEachWithPath(const std::function<bool(NodeId, const std::string& path)>& visit) const;
    SourceLocation locationOf(NodeId id, const FilePosition& at) const;
    SourceLocation locationOf(NodeId id) const { return locationOf(id, (*this)[id].origin.object); }
    void report(NodeId id, const Problem& problem, Diagnostics& diagnostics) const;

    std::string file;
    const EngineProfile* engine;
    EngineFeatures features;
    bool isPrefab = false;
    /// This is the project's design resolution, for a document with no Canvas.
    DesignResolution design;
    /// A unit of the scene is this many pixels of the frame wide. Fitting the document to a screen sets it.
    float frameScale = 1;
    /// The project has no settings folder, so `design` is only the editor's default.
    bool isDesignGuessed = false;
    /// These hold what the project's settings say, where they differ from the engine's defaults.
    std::optional<int> vertexBufferSize;
    std::optional<bool> dynamicAtlas;

    /// A script has set `design`, which then wins over a Canvas.
    bool hasOwnDesign = false;
    /// It is a frame of the running game: scripts have done their work, and nothing is left to settle.
    bool isLive = false;
    std::shared_ptr<const KnownTextures> knownTextures;
    /// For each family of fonts that the browser lacked, this gives the one that it drew in its place.
    std::map<std::string, std::string> fontStandIns;
    std::optional<Recording> recording;

private:
    std::deque<Node> nodes_;
};

}  // namespace quadshot::ui
