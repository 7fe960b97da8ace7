#include "core/runtime/action_reader.h"

#include "core/base/limits.h"
#include "core/runtime/ease.h"

namespace quadshot {
namespace {

class Eased : public Cloneable<Eased> {
public:
    Eased(std::unique_ptr<Action> inner, Ease ease) : inner_(std::move(inner)), ease_(ease) {
        duration = std::max(inner_->duration, instant);
        steps = inner_->steps + 1;
        repeatsForever = inner_->repeatsForever;
        takeOnPropertiesOf(*inner_);
    }

    void start(NodeRef target) override { inner_->start(target); }
    void update(NodeRef target, float t) override { inner_->update(target, ease_.inCocos2dx(t)); }
    void stop(NodeRef target) override { inner_->stop(target); }

private:
    InnerAction inner_;
    Ease ease_;
};

/// This is what the engine makes of a RepeatForever inside another action.
class Nothing : public Cloneable<Nothing> {
public:
    void update(NodeRef /*target*/, float /*t*/) override {}
};

}  // namespace

InnerAction ActionSource::inner(const Value& value) const {
    limits::actionDepth.check(depth + 1, value.location());
    Fields innerFields(value);
    std::unique_ptr<Action> action = readAction({innerFields, dt, frame, depth + 1});
    if (!action->repeatsForever) return InnerAction(std::move(action));
    value.warn(Warning::EndlessActionInside,
               "in the engine a RepeatForever does nothing inside another action; use a Repeat with many times");
    return InnerAction(std::make_unique<Nothing>());
}

std::unique_ptr<Action> readAction(const ActionSource& source) {
    std::vector<ActionType> types;
    for (const auto family : {motionActionTypes(), appearanceActionTypes(), compositeActionTypes()})
        types.insert(types.end(), family.begin(), family.end());

    const Value type = source.fields.need("type");
    std::unique_ptr<Action> action = type.lookUp(types)(source);
    if (const std::optional<Ease> ease = readEase(source.fields))
        action = std::make_unique<Eased>(std::move(action), *ease);
    source.fields.finish(type.text());
    return action;
}

}  // namespace quadshot
