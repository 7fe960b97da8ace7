#pragma once

#include <cstdint>
#include <memory>

#include "core/scene/node_ref.h"

namespace quadshot {

/// This is a set of the things about a node that actions work on.
using Properties = std::uint8_t;

namespace property {

constexpr Properties position = 1U << 0U;
constexpr Properties scale = 1U << 1U;
constexpr Properties rotation = 1U << 2U;
constexpr Properties skew = 1U << 3U;
constexpr Properties opacity = 1U << 4U;
constexpr Properties color = 1U << 5U;
constexpr Properties visibility = 1U << 6U;
constexpr Properties parent = 1U << 7U;

}  // namespace property

/// An action changes a node over time. The loader makes one prototype, and each node runs a copy.
class Action {
public:
    /// The engine uses this in place of no time at all.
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
    /// This is asked only of an action that nothing wraps.
    virtual bool isDone(bool timeIsUp) const { return timeIsUp; }

    /// An action that runs `inner` calls this.
    void takeOnPropertiesOf(const Action& inner) {
        changes |= inner.changes;
        startsFrom |= inner.startsFrom;
    }

    float duration = 0;
    /// A tick can update about this many actions. The loader compares the number with a limit.
    float steps = 1;
    /// The action starts again whenever it ends. As in the engine, this works only for an action that nothing wraps.
    bool repeatsForever = false;
    /// These say what the action sets, and what its result depends on as start() finds it. Only warnings use these.
    Properties changes = 0;
    Properties startsFrom = 0;
};

}  // namespace quadshot
