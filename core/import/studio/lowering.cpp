#include "core/import/studio/lowering.h"

#include <cmath>

#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/import/studio/layout.h"
#include "core/import/studio/parts.h"
#include "core/import/studio/texts.h"
#include "core/import/studio/timeline.h"
#include "core/scene/nodes/particles/particles.h"

namespace quadshot::studio {
namespace {

Size frameFor(const ui::Document& document, const Settings& settings) {
    if (settings.size) return *settings.size;
    const Vec2 size = savedSizeOf(document);
    const Size frame{truncateToInt(size.x), truncateToInt(size.y)};
    checkImageSize(frame, {document.file});
    return frame;
}

Transform transformOf(const ui::Document& document, NodeId id, Vec2 origin) {
    const ui::Node& node = document[id];
    const SavedNode& saved = savedOf(node);
    const ui::NumberCheck check(document, id, node.origin);
    Vec2 scale = node.scale;
    if (saved.isWidget()) scale *= glm::mix(Vec2(1), Vec2(-1), saved.base.flipped);
    // The y axis turns further than the x axis, and keeps its length. A skew and a scale do the same.
    Vec2 skew(0);
    if (const float further = toRadians(node.skew.x); further != 0) {
        if (scale.x != 0) skew.x = math::atan2(scale.y * math::sin(further) / scale.x, 1.F) / toRadians(1);
        scale.y *= math::cos(further);
    }
    return {.position = Vec3(check(Vec2(node.position) + origin, "position"), 0),
            .rotation = {0, 0, check(-node.angles.z, "angle")},
            .scale = Vec3(check(scale, "scale"), 1),
            .skew = skew,
            .anchor = check(node.anchor, "anchor"),
            .contentSize = check(glm::max(node.size, 0.F), "size")};
}

/// The one by which each system's first particles are half through their life, or a second old.
int frameWithParticles(const SceneDescription& scene) {
    int frame = 0;
    for (const auto& node : scene.nodes) {
        if (const auto* particles = node->as<ParticleProps>()) {
            const float seconds = std::clamp(particles->config->life.base / 2, 0.F, 1.F);
            frame = std::max(frame, 1 + truncateToInt(seconds * scene.playback.fps));
        }
    }
    return frame;
}

}  // namespace

Vec2 savedSizeOf(const ui::Document& document) {
    const std::vector<NodeId>& roots = document[ui::Document::top].children;
    const Vec2 saved = roots.empty() ? Vec2(0) : document[roots[0]].size;
    return saved.x >= 1 && saved.y >= 1 ? saved : document.design.size;
}

Lowering::Lowering(ui::Document& document, const ImportRequest& request, const Settings& settings,
                   Diagnostics& diagnostics)
    : document_(document),
      settings_(settings),
      sceneAssets_(scene_, Path(document.file).parent_path(), request.store, diagnostics, request.config.fonts),
      assets_(document, sceneAssets_) {
    scene_.file = document.file;
    scene_.engine = document.engine;
    scene_.size = frameFor(document, settings);
    scene_.playback.clearColor = settings.background.value_or(black);
}

void Lowering::layOut() {
    studio::layOut(document_, scene_.size.vector(), [&](NodeId id) -> std::optional<Vec2> {
        if (!isSizedByText(savedOf(document_[id]))) return std::nullopt;
        return makeText(document_, id, assets_).fit.size;
    });
    settleBases(document_);
}

std::optional<TextFit> Lowering::fitOf(NodeId id) {
    if (document_[id].find<ui::Label>() == nullptr) return std::nullopt;
    return makeText(document_, id, assets_).fit;
}

void Lowering::reportWhatIsLeftOut(const ui::Node& node, NodeId id, NodeDescription& out) {
    for (const ui::Problem& problem : node.problems) assets_.report(id, problem);
    const auto* undrawn = node.find<ui::Undrawn>();
    const std::string* cause = undrawn != nullptr ? &undrawn->reason : assets_.whySkipped(id);
    if (cause == nullptr || !skipped_.insert(id).second) return;
    out.extra().skipped = *cause;
    out.extra().skipCause = undrawn != nullptr ? undrawn->cause : SkipCause::BrokenAsset;
}

NodeDescription& Lowering::lowerSubtree(const ui::Document& document, NodeId id, Vec2 origin, bool isShown) {
    const ui::Node& node = document[id];
    NodeDescription& out = scene_.addNode(node.usedAt);
    out.name = node.label();
    out.documentNode = id;
    out.visible = node.active;
    out.color = node.color;
    out.transform = transformOf(document, id, origin);
    // A hidden node keeps its place, so that paths stay the same, but its images are not opened.
    isShown = isShown && node.active;
    if (isShown) {
        addParts(document, id, out, scene_, assets_);
        reportWhatIsLeftOut(node, id, out);
    }
    const Vec2 originBelow = originOfChildren(document, id);
    for (const NodeId child : node.children) {
        NodeDescription& below = *out.children.emplace_back(&lowerSubtree(document, child, originBelow, isShown));
        below.localZ = localZAmongParts(savedOf(node), document[child].zOrder);
    }
    out.cascadeColor = out.cascadeOpacity = !out.children.empty();
    return out;
}

NodeDescription& Lowering::lowerTree(const ui::Document& document) {
    NodeDescription& top = scene_.addNode(document[ui::Document::top].usedAt);
    for (const NodeId id : document[ui::Document::top].children)
        top.children.push_back(&lowerSubtree(document, id, {}, true));
    return top;
}

void Lowering::lowerFrames(const FrameNumbers& frames) {
    const std::vector<NodeId> roots = document_[ui::Document::top].children;
    const int lastChange = lastChangingFrame(document_);
    const int lastShown = (settings_.frames ? *settings_.frames : frames).back();
    TimelinePlayer player;
    std::optional<ui::Document> shown;
    for (const int frame : frames) {
        ui::Document jumped = document_;
        for (const NodeId root : roots) player.jump(jumped, root, frame);
        player.play(jumped, frame);
        (scene_.root == nullptr ? scene_.root : scene_.switches[frame]) = &lowerTree(jumped);
        if (frame <= lastShown || !shown) shown = std::move(jumped);
        if (frame >= lastChange) break;
    }
    document_ = std::move(shown.value());
    settleBases(document_);
    // The timeline jumps, and no time passes.
    scene_.playback.paused = {{1, frames.back() + 1}};
}

SceneDescription Lowering::finish() && {
    const bool plays = settings_.clips.value_or(true);
    const FrameNumbers frames = settings_.allFrames();
    if (plays && !frames.empty()) {
        lowerFrames(frames);
    } else {
        if (plays) TimelinePlayer().play(document_, std::nullopt);
        settleBases(document_);
        scene_.root = &lowerTree(document_);
        if (plays) scene_.playback.settledFrame = frameWithParticles(scene_);
    }
    std::vector<NodeDescription*> parentsFirst;
    parentsFirst.reserve(scene_.nodes.size());
    for (const auto& node : scene_.nodes) parentsFirst.push_back(node.get());
    scene_.countInstances(parentsFirst);
    return std::move(scene_);
}

}  // namespace quadshot::studio
