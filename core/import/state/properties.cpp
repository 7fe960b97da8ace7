#include "core/import/state/properties.h"

#include <cmath>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/state/played_names.h"
#include "core/ui/property_json.h"
#include "core/ui/setters.h"

namespace quadshot::state {
namespace {

using Candidates = std::span<const ui::Property* const>;

/// Gives the item of a list that falls to this copy, or the value itself if it is no such list.
Value itemFor(const ui::Property& property, const Value& value, CopyNumber copy, std::string_view key) {
    if (!ui::isListOfValues(property, value.json())) return value;
    const Json::Array& items = value.json().items();
    if (!copy) value.fail(inQuotes(key) + R"( can be a list only inside "each", where each copy takes the next item)");
    if (items.empty()) value.failExpecting("a value, or a list of one or more");
    return {items[static_cast<std::size_t>(*copy) % items.size()], value.context(), key};
}

/// Gives a text such as "a Label, a RichText or an EditBox".
std::string whatItNeeds(Candidates candidates) {
    const ui::Property& first = *candidates[0];
    if (!first.component) return first.name == "color" ? "a Sprite, a Label or a RichText" : "a UITransform";
    if (first.shortName == "play" && candidates.size() > 1)
        return "an Animation, a Skeleton, an ArmatureDisplay or a timeline";
    if (first.shortName == "interactable") return "a Button or a Toggle";
    std::vector<std::string> names;
    for (const ui::Property* each : candidates) {
        const std::string_view name = each->componentName();
        names.push_back((std::string_view("AEIO").find(name[0]) != std::string_view::npos ? "an " : "a ") +
                        std::string(name));
    }
    if (first.shortName == "text") std::ranges::reverse(names);
    const std::string last = names.back();
    names.pop_back();
    return names.empty() ? last : joined(names, ", ") + " or " + last;
}

/// Gives the keys of the step that are properties, in the order of the table.
std::vector<std::string_view> propertyKeysOf(const Json& step) {
    std::vector<std::string_view> keys;
    for (const Json::Member& member : step.members()) {
        if (!ui::propertiesNamed(member.key).empty() && !member.value.isNull()) keys.emplace_back(member.key);
    }
    std::ranges::stable_sort(keys, {}, [](std::string_view key) { return ui::propertiesNamed(key)[0]; });
    return keys;
}

}  // namespace

void Progress::spend(double amount, const Value& step) {
    work += amount;
    if (!limits::stateWork.allows(work)) limits::stateWork.refuse(work, step.location());
}

std::string textFor(const Value& value, CopyNumber copy) {
    const std::string written = value.json().isNumber() ? fmt::format("{}", value.json().number()) : value.text();
    std::string text;
    for (std::string_view rest = written; !rest.empty();) {
        const bool isNumber = copy && (rest.starts_with("{i}") || rest.starts_with("{n}"));
        text += isNumber ? std::to_string(*copy + (rest[1] == 'n' ? 1 : 0)) : std::string(1, rest[0]);
        rest.remove_prefix(isNumber ? 3 : 1);
    }
    return text;
}

void PropertySetter::refuse(const Value& at, const std::string& message) const {
    if (!document_.isLive) at.fail(message);
    at.warn(Warning::StaleStep, message + "; record the game again");
}

void PropertySetter::addComponents(const Value& names, std::span<const NodeId> nodes) {
    for (const Value& name : names.list()) {
        constexpr double ofAnyComponent = 50;
        progress_.spend(ofAnyComponent * static_cast<double>(nodes.size()), name);
        for (const NodeId id : nodes) {
            if (!ui::addComponent(document_, id, name.text(), positionOf(name))) name.oneOf(ui::addableComponents());
        }
    }
}

ui::PropertyValue PropertySetter::read(const ui::Property& property, const Value& value, const Scope& scope) {
    switch (property.type) {
        case ui::Property::Type::Text: return {.text = textFor(value, scope.copy)};
        case ui::Property::Type::Node: return {{value.text().empty() ? noNode : findNode_(value, scope), 0, 0, 0}};
        case ui::Property::Type::Asset:
            return {.asset = assets_.read(property.assetKind, value,
                                          value.json().isObject() ? "" : textFor(value, scope.copy))};
        default: return ui::readValue(property, value);
    }
}

void PropertySetter::noteWish(NodeId id, const ui::Property& property, const ui::PropertyValue& value,
                              const Value& written) {
    Wishes& wishes = progress_.wishes;
    const NodeId parent = document_[id].parent;
    if (property.shortName == "sprite") wishes.withdraw(id, ui::propertyNamed("contentSize"));
    if (property.shortName != "checked") return wishes.add(document_, id, property, positionOf(written));
    if (parent != noNode && value.numbers.x != 0 && document_[parent].find<ui::ToggleContainer>() != nullptr) {
        progress_.spend(static_cast<double>(document_[parent].children.size()), written);
        for (const NodeId sibling : document_[parent].children) wishes.withdraw(sibling, property);
    }
    // Its container may have refused it already.
    wishes.add(document_, id, property, positionOf(written), value);
}

bool PropertySetter::setOne(NodeId id, const ui::Property& property, ui::PropertyValue value, const Value& written,
                            bool isHeld) {
    if (std::isnan(value.numbers.z)) value.numbers.z = property.get(document_, id).value().numbers.z;
    // A recording says what the game played. If that has gone from its file, lowering warns of it.
    if (!document_.isLive) requirePlayedName(document_[id], property, value.text, written, request_.store);
    if (!property.set(document_, id, value)) return false;
    ui::noteOrigin(document_[id], property, positionOf(written));
    if (isHeld) {
        ui::hold(document_, id, property, property.get(document_, id).value_or(value));
    } else if (!document_.isLive) {
        noteWish(id, property, value, written);
    }
    return true;
}

int PropertySetter::set(Fields& step, std::span<const NodeId> nodes, const Scope& scope) {
    const std::optional<Value> components = step.find("components");
    if (components) addComponents(*components, nodes);
    const bool isHeld = step.flag("afterLayout");
    const std::vector<std::string_view> keys = propertyKeysOf(step.object().json());
    for (const std::string_view key : keys) {
        const Candidates candidates = ui::propertiesNamed(key);
        const Value written = itemFor(*candidates[0], step.need(key), scope.copy, key);
        if (written.json().isNull()) continue;
        progress_.spend(static_cast<double>(nodes.size() * (1 + written.json().text().size())), written);
        const ui::PropertyValue value = read(*candidates[0], written, scope);
        bool isTaken = nodes.empty();
        for (const NodeId id : nodes) {
            const auto takes = [&](const ui::Property* each) { return setOne(id, *each, value, written, isHeld); };
            isTaken = std::ranges::any_of(candidates, takes) || isTaken;
        }
        if (isTaken) continue;
        const std::string first = document_.pathOf(nodes[0]);
        refuse(written,
               fmt::format("{} needs {}, which {}", inQuotes(key), whatItNeeds(candidates),
                           nodes.size() == 1 ? first + " does not have"
                                             : fmt::format("neither {} nor any other node that fits has", first)));
    }
    return static_cast<int>(keys.size()) + (components ? 1 : 0);
}

}  // namespace quadshot::state
