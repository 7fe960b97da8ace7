#pragma once

#include <span>
#include <vector>

#include "core/base/json.h"

namespace quadshot::record {

/// This is a step of a recording, with its values kept apart, so that rows which differ only in those can be joined.
struct Step {
    /// These are the keys that say what it does, and to which node.
    Json head;
    Json::Object values{};
    /// Their paths start at the node that it adds.
    std::vector<Step> below{};
    /// Above 1, `below` runs for each copy, and a value there may be a list with an item for each.
    std::size_t count = 1;

    /// Steps that add nodes can be joined if this is equal. It is empty for one that cannot be joined.
    std::string shape() const;
    /// Gives one step that adds all the rows, which have one shape.
    static Step join(std::span<const Step> rows);
    Json toJson() const;
};

}  // namespace quadshot::record
