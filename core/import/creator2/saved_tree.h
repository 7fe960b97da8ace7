#pragma once

#include <deque>
#include <map>

#include "core/base/color.h"
#include "core/import/creator2/project.h"

namespace quadshot::creator {

struct SavedNode;

/// The entries of a file, and the nodes made of them. Each use of a synced prefab has its own.
struct Instance {
    std::shared_ptr<const Json> entries;
    std::unordered_map<int, SavedNode*> nodes{};

    /// What {"__id__": n} refers to; null if nothing.
    const Json& entry(const Json& reference) const {
        return entries->at(static_cast<std::size_t>(reference["__id__"].integer(-1)));
    }
    /// The node that is referred to, or the one that holds the component that is.
    SavedNode* node(const Json& reference) const;
};

/// A field goes by "_N$name", "_name" or "name", as the version that saved it had it.
const Json& savedField(const Json& entry, std::string_view name);
float toFloat(const Json& number, float fallback = 0);
/// {"x", "y"} or {"width", "height"}.
Vec2 toVec2(const Json& json, Vec2 fallback = {});
Color toColor(const Json& json, Color fallback = white);

/// An enabled component.
struct SavedComponent {
    /// For a script that quadshot.json maps, the class that it extends.
    std::string type;
    const Json* entry = nullptr;
    const Instance* instance = nullptr;

    const Json& operator[](std::string_view name) const { return savedField(*entry, name); }
    float number(std::string_view name, float fallback = 0) const { return toFloat((*this)[name], fallback); }
    SavedNode* node(std::string_view name) const { return instance->node((*this)[name]); }
};

/// A node in Creator's terms: its children are placed from its anchor, and its angles run anticlockwise.
struct SavedNode {
    std::string name;
    /// Its step in a node path.
    std::string step;
    TextPosition writtenAt;
    bool active = true;
    /// It and all its ancestors are active.
    bool running = true;
    Vec3 position{};
    Vec3 angles{};
    Vec3 scale{1};
    Vec2 skew{};
    Vec2 size{};
    Vec2 anchor{0.5F};
    /// Alpha is the opacity.
    Color color;
    int group = 0;
    std::vector<SavedComponent> components;
    SavedNode* parent = nullptr;
    std::vector<SavedNode*> children;

    /// What a Button makes of the node's Sprite.
    const Json* frameOfButton = nullptr;
    bool greyedByButton = false;

    const SavedComponent* find(std::string_view type) const;
    /// The bottom left corner, in the node's own space.
    Vec2 corner() const { return -anchor * size; }
    Affine localMatrix() const;
    Affine worldMatrix() const;
    std::string path() const;
};

/// The nodes of a .fire or a .prefab, with synced prefabs filled in.
class SavedTree {
public:
    SavedTree(const Path& file, Json entries, const std::map<std::string, std::string>& scripts, AssetStore& store,
              Diagnostics& diagnostics);

    /// The scene, or the Canvas that a prefab is shown on.
    SavedNode& top() { return nodes_.front(); }
    bool isPrefab() const { return isPrefab_; }
    /// Parents first.
    std::deque<SavedNode>& nodes() { return nodes_; }
    const Project& project() const { return *project_; }

    /// The asset that {"__uuid__": u} refers to. Null if there is no reference, and with a warning if it is broken.
    const Asset* asset(const Json& uuid, std::string_view what, const SavedNode& user) const;
    /// The contents of an asset that is JSON.
    std::shared_ptr<const Json> contents(const Asset& asset) const;
    /// A script's file name, or its id if the project lacks it.
    std::string scriptName(const std::string& id) const;
    SourceLocation locationOf(const SavedNode& node) const { return {file_, node.writtenAt, node.path()}; }
    /// Nothing is said about a node that is not running, as it costs and shows nothing.
    void warn(Warning kind, const SavedNode& node, const std::string& message) const;

private:
    SavedNode& addNode(SavedNode* parent, const Json& entry);
    void fill(SavedNode& node, Instance& instance, int id, int depth);
    bool fillFromPrefab(SavedNode& node, const Json& prefabInfo, int depth);
    void readComponents(SavedNode& node, const Instance& instance, const Json& entry);
    void readChildren(SavedNode& node, Instance& instance, const Json& references, int depth);

    std::string file_;
    const std::map<std::string, std::string>& scripts_;
    AssetStore& store_;
    Diagnostics& diagnostics_;
    std::shared_ptr<const Project> project_;
    bool isPrefab_ = false;
    std::deque<Instance> instances_;
    std::deque<SavedNode> nodes_;
    /// The prefabs being filled in, outermost first.
    std::vector<const Asset*> openPrefabs_;
    mutable std::unordered_map<const Asset*, std::shared_ptr<const Json>> contents_;
    mutable std::unordered_map<const Asset*, bool> exists_;
};

}  // namespace quadshot::creator
