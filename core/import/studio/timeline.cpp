#include "core/import/studio/timeline.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <unordered_map>

#include "core/base/limits.h"
#include "core/runtime/ease.h"
#include "core/ui/graft.h"

namespace quadshot::studio {
namespace {

float eased(const TimelineKey& key, float fraction) {
    const std::vector<Vec2>& points = key.easePoints;
    if (key.ease == -1 && points.size() >= 4) {
        // tweenfunc::customEase takes only the heights of the four points.
        const float rest = 1 - fraction;
        return rest * rest * rest * points[0].y + 3 * fraction * rest * rest * points[1].y +
               3 * fraction * fraction * rest * points[2].y + fraction * fraction * fraction * points[3].y;
    }
    constexpr std::array<std::string_view, 10> families{
        "Sine",        "QuadraticAction", "CubicAction", "QuarticAction", "QuinticAction",
        "Exponential", "CircleAction",    "Elastic",     "Back",          "Bounce"};
    constexpr std::array<std::string_view, 3> ends{"In", "Out", "InOut"};
    if (key.ease < 1 || key.ease > std::ssize(families) * std::ssize(ends)) return fraction;
    const auto index = static_cast<std::size_t>(key.ease - 1);
    const std::string_view family = families.at(index / ends.size());
    Ease ease = easeNamed(std::string(family).append(ends.at(index % ends.size())));
    if (family == "Elastic" && !points.empty() && points[0].x != 0) ease.rate = points[0].x;
    return ease(fraction);
}

std::pair<const TimelineKey&, Vec3> valueAt(const TimelineTrack& track, int frame) {
    const auto next = std::ranges::upper_bound(track.keys, frame, {}, &TimelineKey::frame);
    const TimelineKey& key = next == track.keys.begin() ? *next : *(next - 1);
    if (!key.tweens || next == track.keys.begin() || next == track.keys.end() || frame == key.frame)
        return {key, key.numbers};
    const auto sinceKey = [&](int later) { return static_cast<float>(std::int64_t{later} - key.frame); };
    return {key, key.numbers + (next->numbers - key.numbers) * eased(key, sinceKey(frame) / sinceKey(next->frame))};
}

/// The last node, depth first, that has each tag.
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

/// Null unless a state has started one on the node.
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
            if (track.property != TimelineTrack::Property::ActionValue || target->second != root)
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
    const auto [key, numbers] = valueAt(track, frame);
    auto* sprite = savedOf(node).kind == Class::Sprite ? node.find<ui::Sprite>() : nullptr;
    using enum TimelineTrack::Property;
    switch (track.property) {
        case ActionValue:
            if (const SavedTimeline* inner = instanceOf(node).timeline.get()) {
                const auto clip = inner->clips.find(key.clip);
                jump(document, id, clip != inner->clips.end() ? clip->second.first : truncateToInt(numbers.x));
            }
            break;
        case Alpha: node.color.a = toChannel(numbers.x); break;
        case AnchorPoint: node.anchor = numbers; break;
        case BlendFunc:
            if (sprite != nullptr && key.blend) sprite->blend = *key.blend;
            break;
        case CColor:
            node.color = {toChannel(numbers.r), toChannel(numbers.g), toChannel(numbers.b), node.color.a};
            break;
        case FileData:
            if (sprite == nullptr) break;
            sprite->frame = key.shown;
            fitToFrame(node, key.shown.asset ? key.shown.asset->layout : FrameLayout{});
            break;
        case Position: node.position = numbers; break;
        case RotationSkew: setRotationSkew(node, numbers); break;
        case Scale: node.scale = Vec3(Vec2(numbers), 1); break;
        case VisibleForFrame: node.active = numbers.x != 0 || node.pinned.active; break;
        case ZOrder: node.zOrder = truncateToInt(numbers.x); break;
    }
}

int lastChangingFrame(const ui::Document& document) {
    int last = 0;
    for (const NodeId root : document[ui::Document::top].children) {
        const SavedTimeline* timeline = instanceOf(document[root]).timeline.get();
        if (timeline == nullptr) continue;
        for (const TimelineTrack& track : timeline->tracks) last = std::max(last, track.keys.back().frame);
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
