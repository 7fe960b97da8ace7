#pragma once

#include <any>
#include <map>
#include <typeindex>

#include "core/base/limits.h"
#include "core/scene/component.h"
#include "core/scene/geometry_context.h"
#include "core/scene/load_claims.h"
#include "core/scene/stage.h"

namespace quadshot {

class SpriteBatchRenderer;

/// A node inherits this from its ancestors.
struct InheritedState {
    Vec2 parentSize{};
    /// Below a Sprite3D, this is not Ignore.
    Depth depth = Depth::Ignore;
    SpriteBatchRenderer* batch = nullptr;
    /// This is the globalZOrder of the nearest clip.
    std::optional<float> clipZ{};
    int stencils = 0;
    /// The node and all its ancestors are visible as the scene starts.
    bool startsVisible = true;

    struct Target {
        float globalZ = 0;
        int stencilsOutside = 0;
    };
    /// The node's commands are sorted in the queue of this render texture. A stencil clip has a queue of its own.
    std::optional<Target> target{};

    /// Counts how many stencils are in use where a command of this globalZOrder is drawn.
    int stencilsAt(float globalZ) const {
        return stencils + (target && target->globalZ != globalZ ? target->stencilsOutside : 0);
    }
};

/// A node type works with this while a tree is built. It is at one node at a time, and an InputError that has no
/// location is reported there.
class BuildContext {
public:
    explicit BuildContext(Stage& built);
    BuildContext(const BuildContext&) = delete;
    BuildContext& operator=(const BuildContext&) = delete;

    Node& node() const { return stage.tree[id]; }
    const NodeDescription& description() const { return *node().description; }

    template <typename T, typename... Arguments>
    T& attach(Arguments&&... arguments) const {
        return stage.attach<T>(id, std::forward<Arguments>(arguments)...);
    }

    /// Gives the one value of this type that all the nodes of a build share. It lasts only until the build ends.
    template <typename T>
    T& shared() {
        std::any& value = shared_[typeid(T)];
        return value.has_value() ? std::any_cast<T&>(value) : value.emplace<T>();
    }

    /// Counts what each copy of the node takes of a limit that holds for the whole scene.
    void charge(const Limit& limit, double perCopy);
    /// Charges for the vertices that each copy will hold.
    Geometry charged(Geometry made);
    /// Makes the factory for a type that only draws this geometry. The node takes the geometry's size.
    RendererFactory drawing(Geometry made, std::function<void(BuildContext&, const Geometry&)> forEachCopy = {});

    /// Claims room in the atlas for the present copy, if the engine does so on loading. Hidden nodes come last.
    void claimAtlas(LoadPhase phase, const Geometry& drawn);
    void claimVertices(LoadPhase phase, std::size_t count);

    Stage& stage;
    GeometryContext geometry;
    double secondsPerFrame = 0;
    NodeId id = 0;
    /// The node inherits this. A factory may change it for the node's children.
    InheritedState inherited;
    LoadClaims claims;
    /// Node types want these ticked.
    std::vector<std::pair<NodeId, Component>> components;
    /// These run between the tick and the visit of every frame, even one that is paused or not drawn.
    std::vector<std::pair<NodeId, Component>> beforeVisit;

private:
    std::map<std::string_view, double> charges_;
    std::map<std::type_index, std::any> shared_;
};

}  // namespace quadshot
