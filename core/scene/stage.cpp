#include "core/scene/stage.h"

#include <algorithm>
#include <array>

#include "core/scene/render_flow.h"

namespace quadshot {

void Stage::addSky(NodeId camera) {
    static constexpr std::array<Vertex, 3> noArea{};
    constexpr std::uint32_t indicesOfCube = 36;
    skies_[camera] = {.material = materials.intern(Material{.program = materials.color}),
                      .vertices = noArea,
                      .node = camera,
                      .engineIndexCount = indicesOfCube,
                      .kind = CommandKind::Primitive};
}

void Stage::setLayered(std::vector<NodeId> roots) {
    std::ranges::sort(roots);  // The outermost come first.
    roots.erase(std::unique(roots.begin(), roots.end()), roots.end());
    for (const NodeId root : roots) {
        if (tree.setLayered(root)) {
            ++layeredRoots_;
        } else {
            context.warn(Warning::NestedLayering, root,
                         "layered batching does not nest; the outer node's layers apply here");
        }
    }
}

void Stage::setPasses(const std::map<NodeId, const Passes*>& roots) {
    for (const NodeId root : applyPasses(tree, roots)) {
        ++layeredRoots_;
        // The boxes of rows often overlap where nothing shows.
        if (roots.at(root)->parts.empty()) context.rootsThatSwap.push_back(root);
    }
}

void Stage::findCameraViews() {
    cameraViews_.swap(previousCameraViews_);
    cameraViews_.clear();
    // Creator 3 lists the screen's cameras before those of textures, and then sorts them all.
    const auto depthOf = [](const auto& camera) {
        return std::pair(camera.second.depth, camera.second.target != nullptr);
    };
    if (context.visit == 1) std::ranges::stable_sort(cameras_, {}, depthOf);

    // The default camera has depth 0, and arrived first.
    bool defaultIsDue = hasDefaultCamera;
    for (const auto& [id, camera] : cameras_) {
        if (camera.depth >= 0 && std::exchange(defaultIsDue, false)) cameraViews_.push_back(context.defaultCamera);
        if (tree[id].running && tree[id].visible)
            cameraViews_.push_back(camera.viewFrom(tree.currentWorld(id), context.frameSize, id));
    }
    if (defaultIsDue) cameraViews_.push_back(context.defaultCamera);
}

void Stage::beginVisit() {
    ++context.visit;
    findCameraViews();
    // Only a whole walk notices that layered nodes have come to overlap.
    const bool watchesLayers = layeredRoots_ > context.rootsThatSwap.size() && !tree.dirtyNodes.empty();
    if (watchesLayers || cameraViews_ != previousCameraViews_) tree.structureChanged = true;
}

bool Stage::refreshInPlace() {
    // In a loop of their own, the processor works on several nodes' sines at once.
    for (const NodeId id : tree.dirtyNodes) {
        Node& node = tree[id];
        if (node.reachedAt != plannedAt_ || (node.flags & flow::localTransform) == 0) continue;
        node.local = node.transform.matrix();
        node.flags ^= flow::localTransform;
    }
    for (const NodeId id : tree.dirtyNodes) {
        if (tree.structureChanged) break;
        if (tree[id].reachedAt == plannedAt_) walkAndUpdate(context, id);
    }
    tree.dirtyNodes.clear();
    return !tree.structureChanged;
}

void Stage::planCamera(const CameraView& camera, NodeId root, Plan& plan) {
    context.camera = camera;
    context.queue.clear();
    if (const auto sky = skies_.find(camera.view.node); sky != skies_.end()) context.queue.submit({&sky->second});
    walkAndRender(context, root);
    context.queue.sort();
    plan.append(camera.view, camera.clear, context.queue);
    QUADSHOT_ASSERT(context.muted == 0 && context.openScissors == 0 && context.heldBack == nullptr);
    tree.structureChanged = false;
}

void Stage::planScene(NodeId root, Plan& plan) {
    tree.dirtyNodes.clear();
    plannedAt_ = context.visit;
    context.culled.clear();
    plan.restart(context.frameSize);
    for (const CameraView& camera : cameraViews_) planCamera(camera, root, plan);
}

void Stage::planNotification(NodeId root, Plan& plan) {
    CameraView camera = context.defaultCamera;
    camera.view.cameraFlags = everyCamera;
    camera.culls = camera.cullsMeshes = false;
    // With no camera to measure from, transparent 3D commands all have depth 0 and keep their order.
    camera.worldToCamera = Mat4(0);
    planCamera(camera, root, plan);
}

}  // namespace quadshot
