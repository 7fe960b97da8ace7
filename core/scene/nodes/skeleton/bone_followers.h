#pragma once

#include <vector>

#include "core/scene/node_tree.h"
#include "core/skeleton/spine/pose.h"

namespace quadshot {

class BuildContext;
struct SkeletonProps;

/// The nodes below a skeleton that name one of its bones, and so take that bone's place, turn and scale.
class BoneFollowers {
public:
    /// `context` is at the skeleton.
    BoneFollowers(BuildContext& context, const SkeletonProps& props);

    bool empty() const { return followers_.empty(); }
    void place(NodeTree& tree, const spine::Pose& pose) const;

private:
    struct Follower {
        NodeId node;
        skeleton::Index bone;
    };

    NodeId skeleton_;
    double scale_;
    /// Ancestors first.
    std::vector<Follower> followers_;
};

}  // namespace quadshot
