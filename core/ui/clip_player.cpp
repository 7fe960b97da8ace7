#include "core/ui/clip_player.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/ui/graft.h"
#include "core/ui/rich_text.h"

namespace quadshot::ui {
namespace {

/// The first child of each name, active or not. noNode if there is none.
NodeId followNames(const Document& document, NodeId id, std::span<const std::string> names) {
    for (const std::string& name : names) {
        const std::vector<NodeId>& children = document[id].children;
        const auto child = std::ranges::find(
            children, name, [&](NodeId each) -> const auto& { return document[each].name; });
        if (child == children.end()) return noNode;
        id = *child;
    }
    return id;
}

/// Whether a Widget or a Layout has a say in where the node is.
bool isArranged(const Document& document, NodeId id) {
    const auto* widget = document[id].find<Widget>();
    if (widget != nullptr && widget->mode == Widget::Mode::Always) return true;
    const NodeId parent = document[id].parent;
    return parent != noNode && document[parent].find<Layout>() != nullptr;
}

}  // namespace

ClipPlayer::ClipPlayer(Document& document) : document_(document) {
    std::size_t tracks = 0;
    for (std::vector<NodeId> waiting{Document::top}; !waiting.empty();) {
        const NodeId id = waiting.back();
        waiting.pop_back();
        const Node& node = document[id];
        if (!node.active && !node.activatesLater) continue;
        for (const Component& component : node.components) {
            const auto* animation = std::get_if<Animation>(&component);
            if (animation == nullptr || !animation->enabled || !animation->playing.asset) continue;
            tracks += animation->playing.asset->tracks.size();
            if (!limits::clipTracks.allows(static_cast<double>(tracks)))
                limits::clipTracks.refuse(static_cast<double>(tracks), document.locationOf(id));
            add(id, *animation);
        }
        waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
    }
}

void ClipPlayer::add(NodeId owner, const Animation& animation) {
    Playing& playing = playing_.emplace_back(Playing{owner, animation.playing.asset, animation.time});
    const ClipAsset& clip = *playing.clip;
    if (!clip.unplayed.empty()) {
        document_[owner].problems.push_back(
            {Warning::AnimationNotPlayed,
             "the clip " + inQuotes(clip.name) +
                 " also changes what stays as it was saved: " + shortened(joined(clip.unplayed, ", ")),
             animation.origin.object});
    }
    for (const Track& track : clip.tracks) {
        const NodeId id = followNames(document_, owner, track.path);
        if (id == noNode) continue;
        using enum Property::Effect;
        const Property& property = *track.property;
        playing.bindings.push_back(
            {&track, id, property.effect == Resizes || (property.effect == Moves && isArranged(document_, id))});
        if (property.name == "active" &&
            std::ranges::any_of(track.keys, [](const Key& key) { return key.value.numbers.x != 0; }))
            document_[id].activatesLater = true;
    }
}

BoundTracks ClipPlayer::boundTracks() const {
    BoundTracks tracks;
    for (const Playing& playing : playing_) {
        for (const Binding& binding : playing.bindings) tracks[binding.node].push_back(binding.track);
    }
    return tracks;
}

bool ClipPlayer::start(const std::function<void()>& solveLayout) {
    if (playing_.empty()) {
        solveLayout();
        return false;
    }
    step();
    std::vector<NodeId> activated;
    for (const NodeId id : subtreeOf(document_, Document::top)) {
        if (document_[id].activatesLater && !document_[id].active) document_[activated.emplace_back(id)].active = true;
    }
    solveLayout();
    for (const NodeId id : activated) document_[id].active = false;

    // What acts only on loading is overruled by a clip.
    for (Playing& playing : playing_) {
        playing.clock.reset();
        for (Binding& binding : playing.bindings) binding.last.reset();
    }
    return step().needsLayout || !activated.empty();
}

bool ClipPlayer::isRunning(const Playing& playing) const {
    return !(playing.clock && playing.clip->hasEndedAt(*playing.clock)) && document_.isActiveInTree(playing.owner);
}

ClipPlayer::Changed ClipPlayer::step() {
    Changed changed;
    for (Playing& playing : playing_) {
        if (!isRunning(playing)) continue;
        const ClipAsset& clip = *playing.clip;
        playing.clock = playing.clock ? *playing.clock + clip.speed * (1 / framesPerSecond) : playing.start;
        const double time = clip.timeAt(*playing.clock);
        for (Binding& binding : playing.bindings) {
            constexpr double shareThatIsOnAKey = 1e-6;
            PropertyValue value = binding.track->valueAt(time, clip.duration * shareThatIsOnAKey);
            if (binding.last == value) continue;
            const Color before = document_[binding.node].color;
            binding.track->property->set(document_, binding.node, value);
            if (binding.track->property->name == "color" && document_[binding.node].color != before)
                binding.hasRecolored = true;
            if (binding.hasRecolored)
                std::ranges::copy(passColorOn(document_, binding.node), std::back_inserter(changed.nodes));
            binding.last = std::move(value);
            changed.nodes.push_back(binding.node);
            changed.needsLayout = changed.needsLayout || binding.affectsLayout;
        }
    }
    return changed;
}

bool ClipPlayer::hasSettled() const {
    return std::ranges::all_of(playing_,
                               [&](const Playing& playing) { return playing.clip->loops || !isRunning(playing); });
}

bool ClipPlayer::hasPlayedThrough() const {
    return std::ranges::all_of(playing_, [&](const Playing& playing) {
        const double round = playing.clip->duration * (playing.clip->pingPongs ? 2 : 1);
        return !isRunning(playing) || std::abs(playing.clock.value_or(playing.start) - playing.start) >= round;
    });
}

bool ClipPlayer::hasStopped() const {
    return std::ranges::none_of(playing_, [&](const Playing& playing) { return isRunning(playing); });
}

}  // namespace quadshot::ui
