#pragma once

#include <deque>
#include <map>
#include <memory>

#include "core/draw/plan.h"
#include "core/draw/target_history.h"
#include "core/scene/render_context.h"
#include "core/scene/renderer.h"
#include "core/text/text_textures.h"

namespace quadshot {

/// Owns a file's nodes and all that they draw with, and turns them into a plan. Nothing in it moves once it is built.
class Stage {
public:
    Stage(Size size, const EngineProfile& engine, std::string file, Diagnostics& diagnostics)
        : context(tree, engine, size, materials, std::move(file), diagnostics) {}

    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    /// Renderers point into what their factory owns.
    const RendererFactory& keep(RendererFactory factory) { return factories_.emplace_back(std::move(factory)); }

    template <typename T, typename... Arguments>
    T& attach(NodeId id, Arguments&&... arguments) {
        auto renderer = std::make_unique<T>(std::forward<Arguments>(arguments)...);
        T& attached = *renderer;
        QUADSHOT_ASSERT(tree[id].renderer == nullptr);
        tree[id].renderer = &attached;
        tree[id].flags |= attached.steps();
        renderers_.push_back(std::move(renderer));
        return attached;
    }
    /// Hands over the renderer that was attached last.
    std::unique_ptr<Renderer> releaseLastRenderer() {
        std::unique_ptr<Renderer> last = std::move(renderers_.back());
        renderers_.pop_back();
        return last;
    }
    void addCamera(NodeId id, const Camera& camera) { cameras_.emplace_back(id, camera); }
    /// That camera's first draw call is then the sky.
    void addSky(NodeId camera);
    /// Turns on layered batching for these nodes, with a warning for any that is inside another.
    void setLayered(std::vector<NodeId> roots);
    void setPasses(const std::map<NodeId, const Passes*>& roots);

    /// Starts a frame's visit.
    void beginVisit();
    /// This short cut updates only the nodes that were edited, in place. It returns true if the last plan then still
    /// holds.
    bool refreshInPlace();
    /// Walks the scene once for each camera, and starts a plan with what they queue.
    void planScene(NodeId root, Plan& plan);
    /// Walks a node that no camera owns and nothing culls.
    void planNotification(NodeId root, Plan& plan);

    NodeTree tree;
    MaterialTable materials;
    TextTextures textTextures;
    RenderContext context;
    TargetHistory targetHistory;
    bool hasDefaultCamera = true;

private:
    void findCameraViews();
    void planCamera(const CameraView& camera, NodeId root, Plan& plan);

    std::deque<RendererFactory> factories_;
    std::vector<std::unique_ptr<Renderer>> renderers_;
    std::vector<std::pair<NodeId, Camera>> cameras_;
    std::map<NodeId, Command> skies_;
    std::vector<CameraView> cameraViews_;
    std::vector<CameraView> previousCameraViews_;
    std::size_t layeredRoots_ = 0;
    std::uint32_t plannedAt_ = 0;
};

}  // namespace quadshot
