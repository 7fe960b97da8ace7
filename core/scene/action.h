#pragma once

#include <memory>

#include "core/scene/node_ref.h"

namespace quadshot {

/// A change to a node over time. The loader makes one prototype, and each node runs a copy.
class Action {
public:
    /// The engine's stand-in for no time at all.
    static constexpr float instant = 1e-6F;

    Action() = default;
    Action(const Action&) = default;
    Action& operator=(const Action&) = delete;
    virtual ~Action() = default;

    virtual std::unique_ptr<Action> clone() const = 0;

    /// Reads the values to start from.
    virtual void start(NodeRef /*target*/) {}
    /// Shows the action at `t`, which is 0 at its start and 1 at its end. An ease may take it past either.
    virtual void update(NodeRef target, float t) = 0;
    virtual void stop(NodeRef /*target*/) {}

    float duration = 0;
    /// About how many actions a tick can update, which the loader holds against a limit.
    float steps = 1;
    /// Starts again whenever it ends. As in the engine, this works only for an action that nothing wraps.
    bool repeatsForever = false;
};

}  // namespace quadshot
