#include "core/ui/clip_player.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/ui/arrange.h"
#include "core/ui/graft.h"
#include "core/ui/rich_text.h"

namespace quadshot::ui {
namespace {

/// Tells whether a Widget or a Layout has a say in where the node is.
bool isArranged(const Document& document, NodeId id) {
    const auto* widget = document[id].find<Widget>();
    if (widget != nullptr && widget->mode == Widget::Mode::Always) return true;
    const NodeId parent = document[id].parent;
    return parent != noNode && document[parent].find<Layout>() != nullptr;
}

/// Gives noNode if a step of the track's path finds nothing.
NodeId targetOf(const Document& document, NodeId owner, const Track& track) {
    const NodeId id = followNames(document, owner, track.path);
    if (id == noNode || !track.through) return id;
    return std::ranges::count(document[id].components, *track.through, &Component::index) > 0 ? id : noNode;
}

/// Gives a sibling of a renderer's `uniforms` in the table.
const Property& besideUniforms(const Track& track, std::string_view name) {
    return propertyNamed(std::string(track.property->componentName()).append(".").append(name));
}

/// Gives the nodes whose renderers have the same material file as this one's.
std::vector<NodeId> usersOfMaterial(const Document& document, NodeId id, const Track& track) {
    const Property& material = besideUniforms(track, "material");
    const std::optional<PropertyValue> shared = material.get(document, id);
    if (!shared || !shared->asset.asset) return {id};
    std::vector<NodeId> users;
    for (NodeId other = 0; other < document.size(); ++other) {
        if (material.get(document, other) == shared) users.push_back(other);
    }
    return users;
}

/// It runs once more, and from then on only when a box changes.
void wakeLayoutOf(Node& node) {
    if (auto* layout = node.findAny<Layout>()) layout->restsWith.emplace();
}

bool mayShow(const Track& track) {
    return track.property->name == "active" &&
           (track.keys.empty() ||
            std::ranges::any_of(track.keys, [](const Key& key) { return key.value.numbers.x != 0; }));
}

}  // namespace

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

ClipPlayer::ClipPlayer(Document& document) : document_(document) {
    for (std::vector<NodeId> waiting{Document::top}; !waiting.empty();) {
        const NodeId id = waiting.back();
        waiting.pop_back();
        const Node& node = document[id];
        if (!node.active && !node.activatesLater) continue;
        for (const Component& component : node.components) {
            const auto* animation = std::get_if<Animation>(&component);
            if (animation == nullptr) continue;
            copyMaterials(id, *animation);
            if (animation->enabled && animation->playing.asset) add(id, *animation);
        }
        waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
    }
}

void ClipPlayer::countTracks(std::size_t tracks, NodeId owner) {
    state_.tracks += tracks;
    if (!limits::clipTracks.allows(static_cast<double>(state_.tracks)))
        limits::clipTracks.refuse(static_cast<double>(state_.tracks), document_.locationOf(owner));
}

void ClipPlayer::copyMaterials(NodeId owner, const Animation& animation) {
    // The engine follows the paths of every clip on loading, whether it plays or not.
    for (const AssetRef<ClipAsset>& clip : animation.clips) {
        if (!clip.asset || !clip.asset->setsUniforms) continue;
        countTracks(clip.asset->tracks.size(), owner);
        for (const Track& track : clip.asset->tracks) {
            const NodeId id = track.uniform && !track.uniform->isShared ? targetOf(document_, owner, track) : noNode;
            if (id != noNode) besideUniforms(track, "ownMaterial").set(document_, id, {glm::dvec4(1)});
        }
    }
}

void ClipPlayer::add(NodeId owner, const Animation& animation) {
    (document_.engine->ui.clipsStartLate ? state_.waiting : state_.joined).push_back(state_.playing.size());
    Playing& playing = state_.playing.emplace_back(Playing{owner, animation.playing.asset, animation.time});
    const ClipAsset& clip = *playing.clip;
    countTracks(clip.tracks.size(), owner);
    if (!clip.unplayed.empty()) {
        document_[owner].problems.push_back(
            {Warning::AnimationNotPlayed,
             "the clip " + inQuotes(clip.name) +
                 " also changes what stays as it was saved: " + shortened(joined(clip.unplayed, ", ")),
             animation.origin.object});
    }
    for (const Track& track : clip.tracks) {
        const NodeId id = targetOf(document_, owner, track);
        if (id == noNode) continue;
        if (!track.uniform || !track.uniform->isShared) {
            bind(playing, track, id);
            continue;
        }
        const std::vector<NodeId> users = usersOfMaterial(document_, id, track);
        constexpr std::size_t nodesSearchedForATrack = 100;
        countTracks(users.size() + document_.size() / nodesSearchedForATrack, owner);
        for (const NodeId user : users) bind(playing, track, user);
    }
}

BoundTracks ClipPlayer::boundTracks() const {
    BoundTracks tracks;
    for (const Playing& playing : state_.playing) {
        for (const Binding& binding : playing.bindings) tracks[binding.node].push_back(binding.track);
    }
    return tracks;
}

void ClipPlayer::bind(Playing& playing, const Track& track, NodeId id) {
    using enum Property::Effect;
    const Property::Effect effect = track.uniform ? None : track.property->effect;
    playing.bindings.push_back({&track, id, effect == Resizes || (effect == Moves && isArranged(document_, id))});
    if (mayShow(track)) document_[id].activatesLater = true;
}

bool ClipPlayer::solveWithAllShown(const std::function<void()>& solveLayout) {
    std::vector<NodeId> activated;
    for (const NodeId id : subtreeOf(document_, Document::top)) {
        if (document_[id].activatesLater && !document_[id].active) document_[activated.emplace_back(id)].active = true;
    }
    solveLayout();
    for (const NodeId id : activated) document_[id].active = false;
    return !activated.empty();
}

void ClipPlayer::rewind() {
    for (Playing& playing : state_.playing) playing.clock.reset();
}

bool ClipPlayer::start(const std::function<void()>& solveLayout) {
    if (state_.playing.empty()) {
        solveLayout();
        return false;
    }
    if (document_.engine->ui.clipsStartLate) {
        startAfterLayout(solveLayout);
        return true;
    }
    step();
    const bool hasHidden = solveWithAllShown(solveLayout);
    // What acts only on loading is overruled by a clip.
    rewind();
    return step().needsLayout || hasHidden;
}

void ClipPlayer::startAfterLayout(const std::function<void()>& solveLayout) {
    // The engine measures a text when it first draws it, and a clip has set it by then.
    for (Playing& playing : state_.playing) {
        Changed unused;
        for (Binding& binding : playing.bindings) {
            if (binding.track->property->componentName() == "Label" && document_.isActiveInTree(playing.owner))
                play(binding, *playing.clip, playing.clip->timeAt(playing.start), unused);
        }
    }
    solveWithAllShown(solveLayout);
    // Each Layout first runs after the clips have.
    if (document_.engine->ui.laysOutOnDemand) {
        for (NodeId id = 0; id < document_.size(); ++id) wakeLayoutOf(document_[id]);
    }
    // Frame 0 is the scene at rest, so layout has followed the clips, and the clips have run again since.
    constexpr int deepestStart = 8;
    for (int round = 0; round < deepestStart; ++round) {
        rewind();
        const std::size_t before = state_.joined.size();
        step();
        if (round > 0 && state_.joined.size() == before) return;
        const std::vector<NodeId> nodes = document_.activeNodes();
        repeatUntilAtRest(document_, nodes, [&](int /*frame*/) {
            applyAll<Widget>(document_, withWidgetsThatFollow(document_, nodes));
            applyAll<Layout>(document_, std::vector(nodes.rbegin(), nodes.rend()));
        });
    }
}

bool ClipPlayer::isRunning(const Playing& playing) const {
    return !(playing.clock && playing.clip->hasEndedAt(*playing.clock)) && document_.isActiveInTree(playing.owner);
}

void ClipPlayer::joinActive() {
    const auto isActive = [&](std::size_t index) { return document_.isActiveInTree(state_.playing[index].owner); };
    std::ranges::copy_if(state_.waiting, std::back_inserter(state_.joined), isActive);
    std::erase_if(state_.waiting, isActive);
}

ClipPlayer::Changed ClipPlayer::step() {
    for (const NodeId id : std::exchange(state_.dueWidgets, {})) document_[id].findAny<Widget>()->isDue = false;
    joinActive();
    Changed changed;
    for (const std::size_t index : state_.joined) {
        Playing& playing = state_.playing[index];
        if (!isRunning(playing)) continue;
        const ClipAsset& clip = *playing.clip;
        playing.clock = playing.clock ? *playing.clock + clip.speed * (1 / framesPerSecond) : playing.start;
        const double time = clip.timeAt(*playing.clock);
        for (Binding& binding : playing.bindings) play(binding, clip, time, changed);
    }
    return changed;
}

void ClipPlayer::play(Binding& binding, const ClipAsset& clip, double time, Changed& changed) {
    const Property& property = *binding.track->property;
    const NodeId id = binding.node;
    const Vec3 angles = document_[id].angles;
    const std::optional<PropertyValue> before = property.get(document_, id);
    const Vec2 size = document_[id].size;
    property.set(document_, id, binding.track->valueAt(time, clip.slack, before.value_or(PropertyValue())));
    // Another track or a Widget may have changed the value, so the last frame's is no guide.
    const bool hasChanged =
        property.get(document_, id) != before || document_[id].angles != angles || document_[id].size != size;
    binding.hasRecolored = binding.hasRecolored || (hasChanged && property.name == "color");
    if (binding.hasRecolored) std::ranges::copy(passColorOn(document_, id), std::back_inserter(changed.nodes));
    if (!hasChanged) return;
    changed.nodes.push_back(id);
    const bool wakes = document_.engine->ui.laysOutOnDemand && wakeLayout(property, id);
    changed.needsLayout = changed.needsLayout || binding.affectsLayout || wakes;
}

bool ClipPlayer::wakeLayout(const Property& property, NodeId id) {
    const auto wakeWidget = [&](NodeId each) {
        if (auto* widget = document_[each].findAny<Widget>()) {
            widget->isDue = true;
            state_.dueWidgets.push_back(each);
        }
    };
    const auto* widget = document_[id].find<Widget>();
    if (property.name == "active" && document_[id].active) {
        // Both run when they are enabled.
        for (const NodeId each : subtreeOf(document_, id)) {
            wakeWidget(each);
            wakeLayoutOf(document_[each]);
        }
    } else if (property.componentName() == "Layout") {
        wakeLayoutOf(document_[id]);
    } else if (property.componentName() == "Widget" && widget != nullptr &&
               (widget->mode != Widget::Mode::Once || property.name == "Widget.enabled")) {
        wakeWidget(id);
    } else {
        return false;
    }
    return true;
}

bool ClipPlayer::hasSettled() const {
    return std::ranges::all_of(state_.playing,
                               [&](const Playing& playing) { return playing.clip->loops || !isRunning(playing); });
}

bool ClipPlayer::hasPlayedThrough() const {
    return std::ranges::all_of(state_.playing, [&](const Playing& playing) {
        const double round = playing.clip->duration * (playing.clip->pingPongs ? 2 : 1);
        return !isRunning(playing) || std::abs(playing.clock.value_or(playing.start) - playing.start) >= round;
    });
}

bool ClipPlayer::hasStopped() const {
    return std::ranges::none_of(state_.playing, [&](const Playing& playing) { return isRunning(playing); });
}

}  // namespace quadshot::ui
