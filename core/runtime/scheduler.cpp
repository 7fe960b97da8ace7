#include "core/runtime/scheduler.h"

#include <algorithm>
#include <utility>

namespace quadshot {

void Scheduler::add(NodeId node, Component component) {
    if (!component.enabled) return;
    entries_.push_back({node, std::move(component)});
    isSorted_ = false;
}

void Scheduler::tick(NodeTree& tree, float dt) {
    if (!isSorted_) std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.component.priority; });
    isSorted_ = true;
    for (const Entry& entry : entries_) {
        if (tree[entry.node].running) entry.component.update({&tree, entry.node}, dt);
    }
}

}  // namespace quadshot
