#include "core/ui/lowering.h"

#include "core/base/text.h"
#include "core/ui/camera_lowering.h"

namespace quadshot::ui {

Lowering::Lowering(Document& document, AssetStore& store, Diagnostics& diagnostics, FontFamilies fonts)
    : document_(document),
      diagnostics_(diagnostics),
      sceneAssets_(scene_, Path(document.file).parent_path(), store, diagnostics, std::move(fonts)),
      assets_(document, sceneAssets_),
      renderers_(document, scene_, assets_) {
    scene_.file = document.file;
    scene_.engine = document.engine;
    scene_.hasDefaultCamera = false;
}

void Lowering::sizeLabels(std::span<const NodeId> nodes) {
    for (const NodeId id : nodes) renderers_.sizeLabel(id);
}

void Lowering::reportWhatIsLeftOut(NodeId id, NodeDescription& out) {
    const Node& node = document_[id];
    for (const Problem& problem : node.problems) assets_.report(id, problem);
    if (const std::string* cause = assets_.whySkipped(id)) {
        out.extra().skipped = *cause;
        out.extra().isBrokenAsset = true;
    }
    for (const Component& component : node.components) {
        if (const auto* script = std::get_if<Script>(&component)) scripts_ += script->enabled;
        if (const auto* undrawn = std::get_if<Undrawn>(&component); undrawn != nullptr && undrawn->enabled) {
            out.extra().skipped = undrawn->reason;
            out.extra().isBrokenAsset = undrawn->isBrokenAsset;
        }
    }
}

NodeDescription& Lowering::lowerSubtree(NodeId id, Vec2 parentAnchor, bool parentIsActive) {
    const Node& node = document_[id];
    const bool isActive = parentIsActive && node.active;
    NodeDescription& out = scene_.addNode(node.usedAt);
    out.name = node.name;
    out.visible = node.active;
    out.color.a = node.color.a;
    out.cascadeOpacity = !node.children.empty();
    out.cameraMask = node.cameraMask;

    const NumberCheck check(document_, id, node.origin);
    out.transform.position = check(node.position + Vec3(parentAnchor, 0), "position");
    out.transform.rotation = check(node.angles * Vec3(1, 1, -1), "angles");
    out.transform.scale = check(node.scale, "scale");
    out.transform.skew = check(node.skew, "skew");

    // An inactive node keeps its place, so that paths stay the same, but its assets are not opened.
    const Vec2 anchor = isActive ? renderers_.lower(id, out) : Vec2(0);
    if (isActive) reportWhatIsLeftOut(id, out);
    for (const NodeId child : node.children) out.children.push_back(&lowerSubtree(child, anchor, isActive));
    return out;
}

SceneDescription Lowering::finish(const Screen& screen) && {
    const Node& top = document_[Document::top];
    scene_.size = screen.frame;
    scene_.root = &scene_.addNode(top.usedAt);
    reportWhatIsLeftOut(Document::top, *scene_.root);
    for (const NodeId child : top.children) scene_.root->children.push_back(&lowerSubtree(child, top.position, true));
    lowerCameras(document_, screen, scene_, diagnostics_);
    if (scripts_ > 0)
        diagnostics_.note(Warning::ScriptsNotRun, {document_.file},
                          counted(scripts_, "script") + " not run; the scene is drawn as it was saved");

    std::vector<NodeDescription*> parentsFirst;
    parentsFirst.reserve(scene_.nodes.size());
    for (const auto& node : scene_.nodes) parentsFirst.push_back(node.get());
    scene_.countInstances(parentsFirst);
    return std::move(scene_);
}

}  // namespace quadshot::ui
