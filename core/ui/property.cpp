#include "core/ui/property.h"

#include <unordered_map>

#include "core/base/invariant.h"
#include "core/ui/document.h"

namespace quadshot::ui {
namespace {

struct PropertyIndex {
    std::unordered_map<std::string_view, std::vector<const Property*>> byName;
    /// The node's own come last.
    std::array<std::vector<const Property*>, std::variant_size_v<Component> + 1> byComponent;

    PropertyIndex() {
        for (const Property& property : allProperties()) {
            byName[property.name].push_back(&property);
            if (!property.shortName.empty()) byName[property.shortName].push_back(&property);
            if (!property.isAlias)
                byComponent.at(property.component.value_or(byComponent.size() - 1)).push_back(&property);
        }
    }

    static const PropertyIndex& instance() {
        static const PropertyIndex index;
        return index;
    }
};

const ComponentBase* firstOfType(const Node& node, std::size_t type) {
    const auto found = std::ranges::find(node.components, type, &Component::index);
    return found != node.components.end() ? &baseOf(*found) : nullptr;
}

}  // namespace

bool PropertyValue::operator==(const PropertyValue& other) const {
    if (numbers != other.numbers || text != other.text || asset.isSet() != other.asset.isSet()) return false;
    if (!asset.isSet() || (asset.asset && asset.asset == other.asset.asset)) return true;
    return asset.name && other.asset.name && asset.name->uuid == other.asset.name->uuid;
}

std::optional<PropertyValue> Property::get(const Document& document, NodeId id) const {
    const ComponentBase* owner = component ? firstOfType(document[id], *component) : nullptr;
    return component && owner == nullptr ? std::nullopt : getter({document, id, owner});
}

bool Property::set(Document& document, NodeId id, const PropertyValue& value) const {
    return (!component || firstOfType(document[id], *component) != nullptr) && setter(document, id, value);
}

std::span<const Property* const> propertiesOf(std::optional<std::size_t> component) {
    const auto& lists = PropertyIndex::instance().byComponent;
    return lists.at(component.value_or(lists.size() - 1));
}

std::span<const Property* const> propertiesNamed(std::string_view name) {
    const auto& lists = PropertyIndex::instance().byName;
    const auto found = lists.find(name);
    return found != lists.end() ? found->second : std::span<const Property* const>();
}

const Property& propertyNamed(std::string_view name) {
    const std::span<const Property* const> found = propertiesNamed(name);
    QUADSHOT_ASSERT(!found.empty());
    return *found[0];
}

}  // namespace quadshot::ui
