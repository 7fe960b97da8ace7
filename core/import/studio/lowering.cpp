#include "core/import/studio/lowering.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/import/studio/layout.h"
#include "core/import/studio/parts.h"
#include "core/import/studio/texts.h"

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

bool showsNode(const TimelineTrack* track) {
    return track->kind == TimelineTrack::Kind::VisibleForFrame &&
           std::ranges::any_of(track->values.keys, [](const ui::Key& key) { return key.value.numbers.x != 0; });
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
      sceneAssets_(scene_, Path(document.file).parent_path(), request.store, diagnostics, request.config.fonts),
      assets_(document, sceneAssets_),
      looks_(document) {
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
    if (cause == nullptr) return;
    out.extra().skipped = *cause;
    out.extra().skipCause = undrawn != nullptr ? undrawn->cause : SkipCause::BrokenAsset;
}

void Lowering::openLaterPictures(NodeId id, const TimelinePlayer::Animated& animated) {
    ui::Node& node = document_[id];
    if (savedOf(node).kind != Class::Sprite) return;
    ui::AssetRef<ui::FrameAsset>& frame = node.find<ui::Sprite>()->frame;
    const ui::AssetRef<ui::FrameAsset> shown = frame;
    for (const TimelineTrack* track : animated.tracks) {
        if (track->kind != TimelineTrack::Kind::FileData) continue;
        limits::pictureKeys.check(pictureKeys_ += static_cast<double>(track->pictures.size()), {document_.file});
        for (const ui::Key& key : track->values.keys) {
            frame = key.value.asset.as<ui::FrameAsset>();
            NodeDescription unused;
            addParts(document_, id, unused, scene_, assets_);
        }
    }
    frame = shown;
}

NodeDescription& Lowering::lowerSubtree(NodeId id, Vec2 origin, bool isShown, const TimelinePlayer* player) {
    const ui::Node& node = document_[id];
    NodeDescription& out = scene_.addNode(node.usedAt);
    out.name = node.label();
    out.documentNode = id;
    out.visible = node.active;
    out.color = node.color;
    out.transform = transformOf(document_, id, origin);
    const TimelinePlayer::Animated* animated =
        player != nullptr && player->animated().contains(id) ? &player->animated().at(id) : nullptr;
    const bool appearsLater = animated != nullptr && std::ranges::any_of(animated->tracks, showsNode);
    if (appearsLater) out.extra().appearsLater = true;
    // A hidden node keeps its place, so that paths stay the same, but its images are not opened.
    isShown = isShown && (node.active || appearsLater);
    if (isShown) {
        addParts(document_, id, out, scene_, assets_);
        if (animated != nullptr) {
            animated_[id] = {&out, origin};
            openLaterPictures(id, *animated);
        }
        reportWhatIsLeftOut(node, id, out);
    }
    const Vec2 originBelow = originOfChildren(document_, id);
    for (const NodeId child : node.children) {
        NodeDescription& below = *out.children.emplace_back(&lowerSubtree(child, originBelow, isShown, player));
        below.localZ = localZAmongParts(savedOf(node), document_[child].zOrder);
    }
    out.cascadeColor = out.cascadeOpacity = !out.children.empty();
    return out;
}

std::optional<NodeChange> Lowering::lowerChange(const ui::Document& now, NodeId id) {
    const auto lowered = animated_.find(id);
    if (lowered == animated_.end()) return std::nullopt;
    const auto [own, origin] = lowered->second;
    const ui::Node& node = now[id];
    NodeChange change{own, transformOf(now, id, origin), node.color, node.active};
    if (node.parent != ui::Document::top) change.localZ = localZAmongParts(savedOf(now[node.parent]), node.zOrder);
    // Only a Sprite can be given another picture.
    if (savedOf(node).kind != Class::Sprite) return change;
    const std::shared_ptr<const ui::Look> look = looks_.of(now, id, *own, [&](ui::Look& made) {
        made.description.transform = change.transform;
        addParts(now, id, made.description, scene_, assets_);
    });
    if (look) change.look = {look, &look->description};
    return change;
}

SceneDescription Lowering::finish(const TimelinePlayer* player) {
    settleBases(document_);
    const ui::Node& top = document_[ui::Document::top];
    scene_.root = &scene_.addNode(top.usedAt);
    for (const NodeId id : top.children) scene_.root->children.push_back(&lowerSubtree(id, {}, true, player));
    std::vector<NodeDescription*> parentsFirst;
    parentsFirst.reserve(scene_.nodes.size());
    for (const auto& node : scene_.nodes) parentsFirst.push_back(node.get());
    scene_.countInstances(parentsFirst);
    return sceneAssets_.takeScene();
}

}  // namespace quadshot::studio
