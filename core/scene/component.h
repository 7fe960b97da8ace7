#pragma once

#include <functional>

#include "core/scene/node_ref.h"

namespace quadshot {

/// A behaviour of a node, updated once a tick. Each node runs a copy of its own.
struct Component {
    std::function<void(NodeRef target, float dt)> update;
    bool enabled = true;
    int priority = 0;
};

}  // namespace quadshot
