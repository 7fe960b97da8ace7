#include "core/runtime/scheduler.h"

#include <algorithm>

namespace quadshot {

void Scheduler::add(NodeId node, Component component) {
    arrivals_.push_back({node, std::move(component)});
    needsTidying_ = true;
}

Scheduler::Entry* Scheduler::find(NodeId node, std::string_view name) {
    for (std::vector<Entry>* list : {&entries_, &arrivals_}) {
        for (Entry& entry : *list) {
            if (entry.node == node && entry.component.name == name && !entry.removed) return &entry;
        }
    }
    return nullptr;
}

bool Scheduler::remove(NodeId node, std::string_view name) {
    Entry* entry = find(node, name);
    if (entry != nullptr) entry->removed = needsTidying_ = true;
    return entry != nullptr;
}

bool Scheduler::setEnabled(NodeId node, std::string_view name, bool enabled) {
    Entry* entry = find(node, name);
    if (entry != nullptr) entry->component.enabled = enabled;
    return entry != nullptr;
}

void Scheduler::tick(NodeTree& tree, float dt) {
    if (std::exchange(needsTidying_, false)) {
        std::ranges::move(arrivals_, std::back_inserter(entries_));
        arrivals_.clear();
        std::erase_if(entries_, std::mem_fn(&Entry::removed));
        std::ranges::stable_sort(entries_, {}, [](const Entry& entry) { return entry.component.priority; });
    }
    for (const Entry& entry : entries_) {
        if (entry.component.enabled && !entry.removed && tree[entry.node].running)
            entry.component.update({{&tree, entry.node}, dt, *this});
    }
}

}  // namespace quadshot
