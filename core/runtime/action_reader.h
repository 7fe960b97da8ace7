#pragma once

#include <functional>
#include <memory>

#include "core/base/fields.h"
#include "core/scene/action.h"
#include "core/scene/node_ref.h"

namespace quadshot {

struct SpriteFrame;

/// Gives an action its clone().
template <typename Derived>
class Cloneable : public Action {
public:
    std::unique_ptr<Action> clone() const override {
        return std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
};

/// An action inside another, which is copied with it.
class InnerAction {
public:
    explicit InnerAction(std::unique_ptr<Action> action) : action_(std::move(action)) {}
    InnerAction(const InnerAction& other) : action_(other.action_->clone()) {}
    InnerAction(InnerAction&&) = default;

    Action& operator*() const { return *action_; }
    Action* operator->() const { return action_.get(); }

private:
    std::unique_ptr<Action> action_;
};

/// What an action's constructor reads itself from.
struct ActionSource {
    Fields& fields;
    /// The length of a tick.
    float dt;
    /// Finds an atlas frame by name, or fails. With no name: the frame that the node starts with.
    std::function<const SpriteFrame*(const std::optional<Value>& name)> frame;
    int depth = 0;

    /// The "duration" key.
    float duration() const { return std::max(fields.need("duration").number(0), Action::instant); }
    InnerAction inner(const Value& value) const;
    /// The "actions" key.
    std::vector<Value> listed() const {
        return fields.need("actions").tuple(1, SIZE_MAX, "a list of one or more actions");
    }
};

using ActionMaker = std::unique_ptr<Action> (*)(const ActionSource&);
using ActionType = std::pair<std::string_view, ActionMaker>;

template <typename Type>
std::unique_ptr<Action> makeAction(const ActionSource& source) {
    return std::make_unique<Type>(source);
}

/// Actions on a node's pose, on its look, and on other actions. Each list stands beside its classes.
std::span<const ActionType> motionActionTypes();
std::span<const ActionType> appearanceActionTypes();
std::span<const ActionType> compositeActionTypes();

/// Reads the action in `source.fields`, with its ease.
std::unique_ptr<Action> readAction(const ActionSource& source);

}  // namespace quadshot
