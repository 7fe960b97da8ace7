#pragma once

#include <vector>

#include "core/scene/action.h"

namespace quadshot {

/// Keeps the clock of each running action, in 32-bit floats as the engine does.
class ActionRunner {
public:
    void run(NodeRef target, const Action& prototype);
    /// Ticks the actions of running nodes, in the order in which they were added.
    void tick(NodeTree& tree, float dt);

private:
    struct Running {
        std::unique_ptr<Action> action;
        NodeId node = noNode;
        /// Negative until the first tick.
        float elapsed = -1;

        void step(NodeRef target, float dt);
    };

    std::vector<Running> running_;
};

}  // namespace quadshot
