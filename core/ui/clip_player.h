#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Follows the first child of each name, active or not, as a track does. It gives noNode if there is none.
NodeId followNames(const Document& document, NodeId id, std::span<const std::string> names);

/// These are the tracks that play, by the node that each one changes.
using BoundTracks = std::map<NodeId, std::vector<const Track*>>;

/// Plays a document's clips, frame by frame.
class ClipPlayer {
public:
    static constexpr double framesPerSecond = 60;

    /// Also marks the nodes that a clip makes active later, and the renderers that get a material of their own.
    explicit ClipPlayer(Document& document);
    /// Goes on from where `other` is, with a copy of its document.
    ClipPlayer(const ClipPlayer& other, Document& copy) : document_(copy), state_(other.state_) {}

    BoundTracks boundTracks() const;

    /// Shows frame 0. `solveLayout` is called once in between, while each node that a clip will show is active.
    /// Returns whether the layout has to be updated afterwards.
    bool start(const std::function<void()>& solveLayout);

    struct Changed {
        std::vector<NodeId> nodes{};
        bool needsLayout = false;
    };
    /// Goes on by one frame.
    Changed step();

    /// Tells whether each clip that is running has ended, or never will.
    bool hasSettled() const;
    /// Tells whether each clip that is running has shown all of its frames.
    bool hasPlayedThrough() const;
    /// Tells whether no later frame differs from this one.
    bool hasStopped() const;

private:
    struct Binding {
        const Track* track;
        NodeId node;
        bool affectsLayout;
        /// It has given its node another colour than the one that was saved.
        bool hasRecolored = false;
    };
    struct Playing {
        NodeId owner;
        std::shared_ptr<const ClipAsset> clip;
        double start = 0;
        std::vector<Binding> bindings{};
        /// The clock is absent until its node is first active.
        std::optional<double> clock{};
    };
    struct State {
        /// Parents come first, as a clip may activate the node of another.
        std::vector<Playing> playing;
        /// These index `playing`. Clips run in the order in which they joined.
        std::vector<std::size_t> joined;
        std::vector<std::size_t> waiting;
        std::vector<NodeId> dueWidgets;
        std::size_t tracks = 0;
    };

    void add(NodeId owner, const Animation& animation);
    void bind(Playing& playing, const Track& track, NodeId id);
    void copyMaterials(NodeId owner, const Animation& animation);
    void countTracks(std::size_t tracks, NodeId owner);
    /// Runs `solveLayout` while each node that a clip will show is active. Returns whether there is such a node.
    bool solveWithAllShown(const std::function<void()>& solveLayout);
    void startAfterLayout(const std::function<void()>& solveLayout);
    void rewind();
    void joinActive();
    void play(Binding& binding, const ClipAsset& clip, double time, Changed& changed);
    /// For an engine that lays out on demand, has those Widgets and Layouts run that this change concerns.
    bool wakeLayout(const Property& property, NodeId id);
    bool isRunning(const Playing& playing) const;

    Document& document_;
    State state_;
};

}  // namespace quadshot::ui
