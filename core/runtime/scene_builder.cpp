#include <algorithm>

#include <fmt/core.h>

#include "core/platform/heap.h"
#include "core/runtime/director.h"
#include "core/scene/nodes/clipping/clipping.h"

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

std::future<void> prefaultFor(std::size_t nodeCount) {
    // For fewer, waiting for the other core takes longer than it saves.
    constexpr std::size_t minNodes = 20'000;
    // A sprite's renderer and vertices take about as much again as its node.
    return prefaultHeap(nodeCount < minNodes ? 0 : nodeCount * (2 * sizeof(Node) + sizeof(Command)));
}

void warnIfFrameIsTiny(const SceneDescription& scene, Diagnostics& diagnostics) {
    // The default camera stands 0.866 of the frame's height away, and sees nothing nearer than 10.
    constexpr int lowestVisibleFrame = 12;
    if (!scene.hasDefaultCamera || scene.size.height >= lowestVisibleFrame) return;
    diagnostics.warn(Warning::TinyFrame, {scene.file},
                     fmt::format("the default camera shows nothing at z = 0 in a frame less than {} pixels high, as in "
                                 "the engine; this one is {}",
                                 lowestVisibleFrame, scene.size.height));
}

void assignAtlasPages(const SceneDescription& scene, TextureBinder& binder) {
    if (scene.atlasPages.empty()) return;
    // The map's own order is that of addresses. The tallest go first, which wastes the least room.
    std::vector<const Texture*> known;
    for (const Texture& texture : scene.textures) {
        if (scene.atlasPages.contains(&texture)) known.push_back(&texture);
    }
    std::ranges::stable_sort(known, std::greater{}, [](const Texture* texture) { return texture->size.height; });
    for (const Texture* texture : known) binder.assignAtlasPage(*texture, scene.atlasPages.at(texture));
}

void warnIfItCannotBeRemoved(RenderContext& context, NodeId id) {
    const NodeDescription& description = *context.tree[id].description;
    const auto removes = [](const auto& action) { return (action->changes & property::parent) != 0; };
    if (!description.isAttachment || std::ranges::none_of(description.extras->actions, removes)) return;
    context.warn(Warning::RemoveSelfQuirk, id,
                 "RemoveSelf does nothing here, as in the engine, where this node has no parent; use Hide");
}

}  // namespace

Director::Director(const SceneDescription& scene, const Changes& changes, Diagnostics& diagnostics)
    : stage_(scene.size, *scene.engine, scene.file, diagnostics), playback_(scene.playback) {
    stage_.hasDefaultCamera = scene.hasDefaultCamera;
    // Cocos2d-x, whose default camera this is, draws to a window. That shows only with the nearest filter.
    frame_.list.roundsFromTop =
        scene.hasDefaultCamera &&
        std::ranges::any_of(scene.textures, [](const Texture& texture) { return texture.filter == Filter::Nearest; });
    warnIfFrameIsTiny(scene, diagnostics);
    if (changes.dynamicAtlas.value_or(scene.dynamicAtlas)) stage_.context.binder.useDynamicAtlas(*scene.engine);
    assignAtlasPages(scene, stage_.context.binder);
    if (changes.usesPackedPages.value_or(true)) {
        for (const PackedPage& page : scene.packedPages) stage_.context.binder.usePackedPage(page);
    }
    for (const auto& textures : changes.atlases) stage_.context.binder.packTogether(textures);
    for (const Texture* texture : changes.madePackable) stage_.context.binder.makePackable(*texture);

    const std::future<void> prefaulting = prefaultFor(scene.nodeCount);
    // The whole tree comes first, so that any message about a node can give its path.
    instantiateTrees(scene);
    BuildContext context(stage_);
    context.secondsPerFrame = 1.0 / scene.playback.fps;
    attachRenderers(context, changes.replacedProps);
    const int bufferSize =
        changes.vertexBufferSize.value_or(scene.vertexBufferSize.value_or(scene.engine->reservedBufferVertices));
    // What is known of the buffers does not hold for buffers of another size.
    const bool keepsKnownBuffers = !changes.vertexBufferSize;
    context.claims.settle(stage_.context, static_cast<std::size_t>(bufferSize),
                          keepsKnownBuffers && scene.buffersAreKnown);
    for (auto& [id, component] : context.components) scheduler.add(id, std::move(component));
    for (auto& [id, component] : context.beforeVisit) beforeVisit_.add(id, std::move(component));

    NodeTree& tree = stage_.tree;
    std::vector<NodeId> layered = changes.layered;
    for (const std::string& path : changes.layeredPaths) layered.push_back(findNode(path, {scene.file}));
    std::map<NodeId, const Passes*> passes;
    for (const auto& [id, own] : changes.passes) passes[id] = &own;
    for (const auto& [id, mask] : changes.cameraMasks) tree[id].cameraMask = mask;
    for (const auto& [id, order] : changes.sortingOrders) tree[id].sortingOrder = order;
    for (const auto& [id, children] : changes.childOrders) tree.reorderChildren(id, children);
    for (const std::string& path : changes.shownPaths) {
        for (NodeId id = findNode(path, {scene.file}); id != noNode; id = tree[id].parent) tree.setVisible(id, true);
    }
    for (const NodeId id : changes.hidden) tree.setVisible(id, false);
    for (NodeId id = 0; id < tree.size(); ++id) {
        const NodeDescription& description = *tree[id].description;
        if (description.isAttachment && tree[id].parent != noNode && stage_.context.engine.fadesStencils &&
            tree[tree[id].parent].description->as<ClipProps>() != nullptr)
            tree[id].inheritsOpacity = true;
        if (description.layered) layered.push_back(id);
        if (!description.extras) continue;
        if (description.extras->passes) passes.emplace(id, &*description.extras->passes);
        if (const std::optional<int> buffer = description.extras->vertexBuffer; buffer && keepsKnownBuffers)
            tree[id].buffer = static_cast<std::uint16_t>(static_cast<unsigned>(*buffer) % noBuffer);
        warnIfItCannotBeRemoved(stage_.context, id);
        for (const auto& action : description.extras->actions) actions_.run({&tree, id}, *action);
        for (const auto& component : description.extras->components) scheduler.add(id, *component);
    }
    timeline_.run(scene.timeline, changes.replacedProps);
    stage_.setPasses(passes);
    stage_.setLayered(std::move(layered));
}

void Director::instantiateTrees(const SceneDescription& scene) {
    NodeTree& tree = stage_.tree;
    tree.reserve(scene.nodeCount);
    const auto instantiateTop = [&](const NodeDescription& top) {
        const auto id = static_cast<NodeId>(tree.size());
        instantiate(tree, noNode, top, {});
        return id;
    };
    runScene(instantiateTop(*scene.root));
    for (const auto& [frame, root] : scene.switches) switches_[frame] = instantiateTop(*root);
    if (scene.notification != nullptr) {
        notification_ = instantiateTop(*scene.notification);
        tree.setRunning(notification_, true);
    }
    QUADSHOT_ASSERT(tree.size() == scene.nodeCount);
}

}  // namespace quadshot
