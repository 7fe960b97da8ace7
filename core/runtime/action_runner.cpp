#include "core/runtime/action_runner.h"

#include <cmath>

namespace quadshot {

void ActionRunner::run(NodeRef target, const Action& prototype) {
    running_.push_back({prototype.clone(), target.id});
    running_.back().action->start(target);
}

void ActionRunner::Running::step(NodeRef target, float dt) {
    elapsed = elapsed < 0 ? Action::instant : elapsed + dt;
    action->update(target, elapsed < action->duration ? elapsed / action->duration : 1);
}

void ActionRunner::tick(NodeTree& tree, float dt) {
    bool anyEnded = false;
    for (Running& entry : running_) {
        if (!tree[entry.node].running) continue;
        const NodeRef target{&tree, entry.node};
        Action& action = *entry.action;
        entry.step(target, dt);
        if (!action.isDone(entry.elapsed >= action.duration)) continue;

        if (!action.repeatsForever) {
            action.stop(target);
            entry.action.reset();
            anyEnded = true;
        } else if (action.duration > 0) {
            const float overshoot = std::fmod(std::max(entry.elapsed - action.duration, 0.F), action.duration);
            action.start(target);
            entry.elapsed = -1;
            entry.step(target, 0);
            entry.step(target, overshoot);
        }
    }
    if (anyEnded) std::erase_if(running_, [](const Running& entry) { return !entry.action; });
}

}  // namespace quadshot
