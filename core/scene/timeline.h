#pragma once

#include <memory>
#include <vector>

#include "core/scene/node_description.h"

namespace quadshot {

/// This is a node as it is from the present frame on.
struct NodeChange {
    NodeDescription* node = nullptr;
    Transform transform{};
    Color color{};
    bool visible = true;
    int localZ = 0;
    /// This has the props that the node now draws with. It is null while the node draws with its own.
    std::shared_ptr<const NodeDescription> look{};
    /// The look's renderer has a state or a texture of its own, so it is kept when the node takes another look.
    bool keepsLook = false;
};

/// A timeline holds the clips of a scene. The description shows frame 0, and each director samples the later frames for
/// itself.
class Timeline {
public:
    /// A sampler holds one frame at a time. Its timeline must outlive it.
    class Sampler {
    public:
        Sampler() = default;
        Sampler(const Sampler&) = delete;
        Sampler& operator=(const Sampler&) = delete;
        virtual ~Sampler() = default;

        /// Goes on by one frame, and gives the nodes that may have changed. The last entry for a node holds.
        virtual std::vector<NodeChange> step() = 0;
        /// Tells whether no later frame differs from this one.
        virtual bool hasStopped() const = 0;
    };

    Timeline() = default;
    Timeline(const Timeline&) = delete;
    Timeline& operator=(const Timeline&) = delete;
    virtual ~Timeline() = default;

    /// The sampler starts at frame 0.
    virtual std::unique_ptr<Sampler> start() const = 0;
    /// Gives the frames in which the clips that play by themselves change something, until each has played once.
    virtual FrameNumbers framesThatChange() const = 0;
};

}  // namespace quadshot
