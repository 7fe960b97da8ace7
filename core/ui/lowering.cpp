#include "core/ui/lowering.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/ui/ignored_by_engine.h"
#include "core/ui/later_assets.h"
#include "core/ui/layer_passes.h"
#include "core/ui/rich_text.h"
#include "core/ui/skeleton_lowering.h"

namespace quadshot::ui {
namespace {

/// Gives what the node's renderer takes of the vertex buffers on loading, though it draws nothing.
int verticesReservedBy(const Node& node) {
    for (const Component& component : node.components) {
        if (const auto* label = std::get_if<Label>(&component))
            return label->font.asset && label->font.asset->kind != FontAsset::Kind::TrueType ? 0 : 4;
        const auto* sprite = std::get_if<Sprite>(&component);
        if (sprite == nullptr) continue;
        const bool isRadial = sprite->type == Sprite::Type::Filled && sprite->fill.type == SpriteFill::Type::Radial;
        return sprite->type == Sprite::Type::Sliced ? 16 : sprite->type == Sprite::Type::Tiled || isRadial ? 0 : 4;
    }
    return 0;
}

bool changes(std::span<const Track* const> tracks, std::string_view property) {
    return std::ranges::any_of(tracks, [&](const Track* track) { return track->property->name.ends_with(property); });
}

}  // namespace

Transform placementOf(const Document& document, NodeId id, Vec2 parentAnchor) {
    const Node& node = document[id];
    const NumberCheck check(document, id, node.origin);
    const Transform placed = node.placement();
    return {.position = check(node.position + Vec3(parentAnchor, 0), "position"),
            .rotation = check(placed.rotation, "angles"),
            .scale = check(placed.scale, "scale"),
            .skew = check(placed.skew, "skew")};
}

Lowering::Lowering(Document& document, AssetStore& store, Diagnostics& diagnostics, FontFamilies fonts)
    : document_(document),
      diagnostics_(diagnostics),
      sceneAssets_(scene_, Path(document.file).parent_path(), store, diagnostics, std::move(fonts)),
      assets_(document, sceneAssets_),
      renderers_(document, scene_, assets_),
      looks_(document) {
    scene_.file = document.file;
    scene_.engine = document.engine;
    scene_.hasDefaultCamera = false;
}

void Lowering::sizeLabels(std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) renderers_.sizeLabel(id);
}

void Lowering::sizeSkeletons(std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) sizeSkeleton(document_, id, assets_);
}

void Lowering::layOutRichTexts(std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) {
        const auto* richText = document_[id].find<RichText>();
        if (richText == nullptr) continue;
        try {
            layOutRichText(document_, id, [&](const Label& label) { return renderers_.measure(id, label); });
        } catch (InputError& error) {
            if (error.location.file.empty())
                error.location = document_.locationOf(id, richText->label.origin.of("text"));
            throw;
        }
    }
}

void Lowering::reportWhatIsLeftOut(NodeId id, NodeDescription& out) {
    const Node& node = document_[id];
    for (const Problem& problem : node.problems) {
        // A live document has what the clips did in its nodes.
        if (!document_.isLive || problem.kind != Warning::AnimationNotPlayed) assets_.report(id, problem);
    }
    for (const Problem& problem : findIgnoredByEngine(node, document_.features)) assets_.report(id, problem);
    if (const std::string* cause = assets_.whySkipped(id)) {
        out.extra().skipped = *cause;
        out.extra().skipCause = SkipCause::BrokenAsset;
    }
    for (const Component& component : node.components) {
        if (const auto* script = std::get_if<Script>(&component);
            script != nullptr && script->enabled && script != findLayers(node)) {
            if (script->isReadAsClass) classScripts_.insert(script->name);
            scripts_ += !script->isReadAsClass;
            controlScripts_ += script->extendsControl;
        }
        if (const auto* undrawn = std::get_if<Undrawn>(&component); undrawn != nullptr && undrawn->enabled) {
            out.extra().skipped = undrawn->reason;
            out.extra().skipCause = undrawn->cause;
        }
    }
}

NodeDescription& Lowering::lowerPlacement(NodeId id, Vec2 parentAnchor) {
    const Node& node = document_[id];
    NodeDescription& out = scene_.addNode(node.usedAt);
    out.name = node.name;
    out.documentNode = id;
    out.visible = node.active;
    out.cascadeOpacity = !node.children.empty();
    out.cameraMask = node.cameraMask;
    if (node.vertexBuffer) {
        out.extra().vertexBuffer = node.vertexBuffer;
    }
    if (!node.bone.empty()) out.extra().bone = node.bone;

    out.transform = placementOf(document_, id, parentAnchor);
    return out;
}

NodeDescription& Lowering::lowerSubtree(NodeId id, InheritedState inherited) {
    const Node& node = document_[id];
    NodeDescription& out = lowerPlacement(id, inherited.anchor);
    InheritedState passedOn{.isActive = inherited.isActive && (node.active || node.activatesLater),
                            .isUnderRoot = inherited.isUnderRoot};
    if (passedOn.isActive && node.find<RenderRoot>() != nullptr) {
        roots_.push_back({id, inherited.index, inherited.isUnderRoot ? nullptr : &out});
        passedOn.isUnderRoot = true;
    }
    if (passedOn.isUnderRoot) out.color.a = node.opacity();
    if (const auto* sorting = node.find<Sorting>();
        sorting != nullptr && document_.features.sorting2D == EngineFeatures::Module::Ticked)
        out.sortingOrder = sorting->order;

    // An inactive node keeps its place, so that paths stay the same, but its assets are not opened.
    if (passedOn.isActive) {
        if (passedOn.isUnderRoot) passedOn.anchor = renderers_.lower(id, out);
        if (out.props() == nullptr && document_.engine->reservedBufferVertices > 0)
            out.reservedVertices = verticesReservedBy(node);
        reportWhatIsLeftOut(id, out);
        LoweredNode& lowered = lowered_[id];
        using enum LoweredNode::Copy::Role;
        if (lowered.description == nullptr) {
            lowered = {&out, passedOn.anchor};
        } else {
            lowered.copies.push_back({&out, inherited.isUnderRoot ? Descendant : Root});
        }
    }
    for (const NodeId child : node.children) {
        out.children.push_back(&lowerSubtree(child, passedOn));
        ++passedOn.index;
    }
    return out;
}

void Lowering::orderRoots() {
    std::vector<Root> roots = roots_;
    bool isInTreeOrder = true;
    for (Root& root : roots) {
        if (root.description != nullptr) continue;
        // The copy gets its place in the world from copies of its ancestors.
        std::vector<NodeId> ancestors;
        for (NodeId at = document_[root.id].parent; at != Document::top; at = document_[at].parent)
            ancestors.push_back(at);
        NodeDescription* holder = scene_.root->children.emplace_back(&scene_.addNode(document_[root.id].usedAt));
        holder->name = "@root";
        holder->transform.position = document_[Document::top].position;
        for (auto at = ancestors.rbegin(); at != ancestors.rend(); ++at) {
            holder = holder->children.emplace_back(&lowerPlacement(*at, {}));
            lowered_[*at].copies.push_back({holder, LoweredNode::Copy::Role::Ancestor});
        }
        root.description = holder->children.emplace_back(&lowerSubtree(root.id, {.isUnderRoot = false}));
        isInTreeOrder = false;
    }

    // The engine takes roots by their index among their siblings, whatever their depth.
    isInTreeOrder = isInTreeOrder && std::ranges::is_sorted(roots, {}, &Root::index);
    std::ranges::stable_sort(roots, {}, &Root::index);
    int rank = 0;
    for (const Root& root : roots) {
        ++rank;
        root.description->renderRoot = isInTreeOrder ? 0 : rank;
    }
}

void Lowering::noteScripts() const {
    if (document_.isLive) return;
    for (const std::string& name : classScripts_) {
        diagnostics_.note(
            Warning::ScriptsNotRun, {document_.file},
            fmt::format("the script {} counts as the class that it extends; its own code is not run", name));
    }
    if (scripts_ == 0) return;
    std::string message = counted(scripts_, "script") + " not run; the scene is drawn as it was saved";
    if (controlScripts_ > 0)
        message += fmt::format("; --scripts-as-classes treats the {} that extend a built-in control as that control",
                               controlScripts_);
    diagnostics_.note(Warning::ScriptsNotRun, {document_.file}, message);
}

bool Lowering::isOn(const Document& now, const LoweredCamera& camera) const {
    return now.isActiveInTree(camera.node) &&
           (!switchedCameras_.contains(camera.node) || now[camera.node].find<Camera>() != nullptr);
}

void Lowering::lowerAllCameras(const Screen& screen, const BoundTracks& tracks) {
    // A camera that a clip switches on later is lowered now, and stays hidden until then.
    std::vector<bool*> switches;
    for (const auto& [id, ofNode] : tracks) {
        Node& node = document_[id];
        if (node.activatesLater && !node.active) switches.push_back(&node.active);
        auto* camera = node.findAny<Camera>();
        if (camera == nullptr || !changes(ofNode, "Camera.enabled")) continue;
        switchedCameras_.insert(id);
        if (!camera->enabled) switches.push_back(&camera->enabled);
    }
    for (bool* each : switches) *each = true;
    cameras_ = lowerCameras(document_, screen, scene_, assets_);
    for (bool* each : switches) *each = false;
    if (switches.empty()) return;
    for (const LoweredCamera& camera : cameras_) camera.description->visible = isOn(document_, camera);
}

void Lowering::prepareLaterFrames(const BoundTracks& tracks) {
    BoundTracks drawn;
    for (const auto& [id, ofNode] : tracks) {
        if (lowered_[id].description == nullptr) continue;
        drawn[id] = ofNode;
        if (document_[id].opacity() > 0 || changes(ofNode, "opacity") || changes(ofNode, "color")) {
            lowered_[id].description->extra().appearsLater = true;
            for (const LoweredNode::Copy& copy : lowered_[id].copies) copy.description->extra().appearsLater = true;
        }
    }
    openLaterAssets(document_, drawn, assets_);
    for (NodeId id = 0; id < lowered_.size(); ++id) {
        // An image that only a later frame shows may be broken.
        const std::string* cause = assets_.whySkipped(id);
        if (cause == nullptr || lowered_[id].description == nullptr) continue;
        NodeExtras& extras = lowered_[id].description->extra();
        if (!extras.skipped.empty()) continue;
        extras.skipped = *cause;
        extras.skipCause = SkipCause::BrokenAsset;
    }
}

SceneDescription Lowering::finish(const Screen& screen, const BoundTracks& tracks) {
    lowered_.resize(document_.size());
    const Node& top = document_[Document::top];
    scene_.size = screen.frame;
    scene_.playback.clearColor = screen.background;
    scene_.vertexBufferSize = document_.vertexBufferSize;
    scene_.buffersAreKnown = document_.isLive && document_.engine->reservedBufferVertices > 0;

    scene_.root = &scene_.addNode(top.usedAt);
    reportWhatIsLeftOut(Document::top, *scene_.root);
    InheritedState inherited{.anchor = top.position,
                             .isUnderRoot = !document_.engine->ui.needsRenderRoot || screen.canvas == Document::top};
    for (const NodeId child : top.children) {
        scene_.root->children.push_back(&lowerSubtree(child, inherited));
        ++inherited.index;
    }
    noteScripts();
    orderRoots();
    lowerAllCameras(screen, tracks);

    std::vector<NodeDescription*> parentsFirst;
    parentsFirst.reserve(scene_.nodes.size());
    for (const auto& node : scene_.nodes) parentsFirst.push_back(node.get());
    scene_.countInstances(parentsFirst);
    if (!tracks.empty()) prepareLaterFrames(tracks);
    scene_.atlasPages = assets_.knownAtlasPages();
    return sceneAssets_.takeScene();
}

}  // namespace quadshot::ui
