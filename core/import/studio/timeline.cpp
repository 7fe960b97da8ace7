#include "core/import/studio/timeline.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <unordered_map>

#include "core/base/limits.h"
#include "core/import/studio/timeline_reader.h"
#include "core/ui/graft.h"
#include "core/ui/setters.h"

namespace quadshot::studio {
namespace {

/// Sprite::setSpriteFrame resets the size even if the frame stays the same, which Creator's setter does not.
void showPicture(ui::Node& sprite, const ui::AssetRef<ui::FrameAsset>& frame) {
    sprite.find<ui::Sprite>()->frame = frame;
    fitToFrame(sprite, frame.asset ? frame.asset->layout : FrameLayout{});
}

/// Gives the last node, depth first, that has each tag.
std::unordered_map<int, NodeId> nodesByTag(const ui::Document& document, NodeId root, double& work) {
    std::unordered_map<int, NodeId> found;
    for (std::vector<NodeId> waiting{root}; !waiting.empty(); ++work) {
        const ui::Node& node = document[waiting.back()];
        found[savedOf(node).base.actionTag] = waiting.back();
        waiting.pop_back();
        waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
    }
    return found;
}

/// Gives null unless a state has started a clip on the node.
const SavedTimeline::Clip* playingClipOf(const ui::Node& node) {
    const auto* animation = node.find<ui::Animation>();
    if (animation == nullptr || !animation->playing.asset) return nullptr;
    return &instanceOf(node).timeline->clips.at(animation->playing.asset->name);
}

}  // namespace

void TimelinePlayer::play(ui::Document& document, std::optional<int> frame) {
    if (!playing_) {
        std::ranges::copy_if(ui::subtreeOf(document, ui::Document::top), std::back_inserter(playing_.emplace()),
                             [&](NodeId id) { return playingClipOf(document[id]) != nullptr; });
    }
    for (const NodeId id : *playing_) {
        const SavedTimeline::Clip* clip = playingClipOf(document[id]);
        const double reached =
            frame ? clip->first + double{std::floor(static_cast<float>(*frame) * instanceOf(document[id]).speed)}
                  : clip->last;
        jump(document, id, static_cast<int>(std::min<double>(reached, clip->last)));
    }
}

void TimelinePlayer::jump(ui::Document& document, NodeId root, int frame) {
    const SavedTimeline* timeline = instanceOf(document[root]).timeline.get();
    if (timeline == nullptr || timeline->tracks.empty()) return;
    const auto [entry, isNew] = bindings_.try_emplace(root);
    auto& bindings = entry->second;
    if (isNew) {
        const std::unordered_map<int, NodeId> nodes = nodesByTag(document, root, work_);
        for (const TimelineTrack& track : timeline->tracks) {
            const auto target = nodes.find(track.actionTag);
            if (target == nodes.end()) continue;
            if (track.kind != TimelineTrack::Kind::ActionValue || target->second != root)
                bindings.emplace_back(&track, target->second);
        }
    }
    constexpr double ofATrack = 10;
    work_ += ofATrack * static_cast<double>(timeline->tracks.size());
    if (!limits::timelineWork.allows(work_)) limits::timelineWork.refuse(work_, document.locationOf(root));
    for (const auto& [track, id] : bindings) set(document, id, *track, frame);
}

void TimelinePlayer::seek(ui::Document& document, int frame) {
    for (const auto& [id, animated] : animated_) document[id] = animated.saved;
    for (const NodeId root : document[ui::Document::top].children) jump(document, root, frame);
    play(document, frame);
}

void TimelinePlayer::set(ui::Document& document, NodeId id, const TimelineTrack& track, int frame) {
    ui::Node& node = document[id];
    auto animated = animated_.find(id);
    if (animated == animated_.end()) animated = animated_.emplace(id, Animated{node}).first;
    animated->second.tracks.insert(&track);
    const ui::PropertyValue value = track.values.valueAt(frame, 0);
    const bool isSprite = savedOf(node).kind == Class::Sprite;
    using enum TimelineTrack::Kind;
    switch (track.kind) {
        case ActionValue:
            if (const SavedTimeline* inner = instanceOf(node).timeline.get()) {
                const auto clip = inner->clips.find(value.text);
                jump(document, id, clip != inner->clips.end() ? clip->second.first : static_cast<int>(value.numbers.x));
            }
            break;
        case BlendFunc:
            if (isSprite && value.numbers != noBlendFunc) track.values.property->set(document, id, value);
            break;
        case FileData:
            if (isSprite) showPicture(node, value.asset.as<ui::FrameAsset>());
            break;
        // The two angles of a key set both the angle and the skew of a node.
        case RotationSkew: setRotationSkew(node, Vec2(value.numbers)); break;
        default: track.values.property->set(document, id, value);
    }
    ui::restoreHeld(document, id);
}

int lastChangingFrame(const ui::Document& document) {
    int last = 0;
    for (const NodeId root : document[ui::Document::top].children) {
        const SavedTimeline* timeline = instanceOf(document[root]).timeline.get();
        if (timeline == nullptr) continue;
        for (const TimelineTrack& track : timeline->tracks)
            last = std::max(last, static_cast<int>(track.values.keys.back().time));
    }
    for (const NodeId id : ui::subtreeOf(document, ui::Document::top)) {
        const SavedTimeline::Clip* clip = playingClipOf(document[id]);
        if (clip == nullptr) continue;
        const float length = static_cast<float>(clip->last) - static_cast<float>(clip->first);
        last = std::max(last, 1 + truncateToInt(length / instanceOf(document[id]).speed));
    }
    return last;
}

}  // namespace quadshot::studio
