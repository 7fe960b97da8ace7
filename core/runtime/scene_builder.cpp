#include "core/runtime/changes.h"
#include "core/scene/attach_renderers.h"

namespace quadshot {
namespace {

void instantiate(NodeTree& tree, NodeId parent, const NodeDescription& description, Vec2 offset) {
    const NodeId id = tree.open(parent, description);
    Node& node = tree[id];
    node.transform = description.transform;
    node.transform.position = description.normalizedPosition ? Vec3(offset, node.transform.position.z)
                                                             : node.transform.position + Vec3(offset, 0);
    node.color = description.color;
    node.visible = description.visible;
    node.cameraMask = description.cameraMask.value_or(parent == noNode ? 1 : tree[parent].cameraMask);
    for (const NodeDescription* child : description.children) {
        for (int copy = 0; copy < child->repeat.count; ++copy)
            instantiate(tree, id, *child, child->repeat.offsetOf(copy));
    }
    tree.close(id);
}

void startBehaviour(Director& director, NodeId id, const NodeExtras& extras) {
    for (const auto& action : extras.actions) director.actions.run({&director.stage().tree, id}, *action);
    for (const Component& component : extras.components) director.scheduler.add(id, component);
}

template <typename T>
void appendAll(std::vector<T>& list, const std::vector<T>& more) {
    list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

void Changes::add(const Changes& more) {
    if (more.dynamicAtlas) dynamicAtlas = more.dynamicAtlas;
    appendAll(layeredPaths, more.layeredPaths);
    appendAll(layered, more.layered);
    appendAll(hidden, more.hidden);
    appendAll(atlases, more.atlases);
    replacedProps.insert(more.replacedProps.begin(), more.replacedProps.end());
}

Director buildScene(const SceneDescription& scene, const Changes& changes, Diagnostics& diagnostics) {
    Director director(std::make_unique<Stage>(scene.size, *scene.engine, scene.file, diagnostics), scene.playback);
    Stage& stage = director.stage();
    NodeTree& tree = stage.tree;
    stage.hasDefaultCamera = scene.hasDefaultCamera;
    if (changes.dynamicAtlas.value_or(scene.settings.dynamicAtlas.value_or(false)))
        stage.context.binder.useDynamicAtlas();
    for (const auto& textures : changes.atlases) stage.context.binder.packTogether(textures);

    // The whole tree comes first, so that any message about a node can give its path.
    tree.reserve(scene.nodeCount);
    const auto instantiateTop = [&](const NodeDescription& top) {
        const auto id = static_cast<NodeId>(tree.size());
        instantiate(tree, noNode, top, {});
        return id;
    };
    director.runScene(instantiateTop(*scene.root));
    for (const auto& [frame, root] : scene.switches) director.switchSceneAt(frame, instantiateTop(*root));
    if (scene.notification != nullptr) director.setNotification(instantiateTop(*scene.notification));
    attachRenderers(director, changes.replacedProps);

    std::vector<NodeId> layered = changes.layered;
    for (const std::string& path : changes.layeredPaths) layered.push_back(director.findNode(path, {scene.file}));
    for (const NodeId id : changes.hidden) tree.setVisible(id, false);
    for (NodeId id = 0; id < tree.size(); ++id) {
        const NodeDescription& description = descriptionOf(tree[id]);
        if (description.layered) layered.push_back(id);
        if (description.extras) startBehaviour(director, id, *description.extras);
    }
    stage.setLayered(std::move(layered));
    return director;
}

}  // namespace quadshot
