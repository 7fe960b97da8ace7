#include "core/ui/looks.h"

#include "core/base/limits.h"
#include "core/ui/property.h"
#include "core/ui/uniform_values.h"

namespace quadshot::ui {
namespace {

void addUniforms(const Component& renderer, std::vector<double>& numbers, std::vector<std::string>& texts) {
    const auto uniformsOf = [](const auto& each) -> const UniformValues* {
        if constexpr (requires { each.uniforms; }) return each.uniforms.get();
        return nullptr;
    };
    const UniformValues* uniforms = std::visit(uniformsOf, renderer);
    if (uniforms == nullptr) return;
    for (const auto& [key, number] : uniforms->numbers) {
        const auto& [pass, name, index] = key;
        numbers.insert(numbers.end(), {static_cast<double>(pass), static_cast<double>(index), number});
        texts.push_back(name);
    }
}

}  // namespace

Looks::Appearance Looks::appearanceOf(const Document& document, NodeId id) {
    const Node& node = document[id];
    const Component* renderer = node.renderer();
    if (renderer == nullptr) return {};
    Appearance appearance{{static_cast<double>(renderer - node.components.data())}};
    addUniforms(*renderer, appearance.numbers, appearance.texts);
    const bool isLabel = std::holds_alternative<Label>(*renderer);
    if (!isLabel && !std::holds_alternative<Sprite>(*renderer) && !std::holds_alternative<Mask>(*renderer))
        return appearance;
    std::vector<double>& numbers = appearance.numbers;
    numbers.insert(numbers.end(), {node.size.x, node.size.y, node.anchor.x, node.anchor.y});
    // Painted text has the colour in its image.
    if (isLabel) numbers.push_back(node.color.r << 16 | node.color.g << 8 | node.color.b);
    for (const Property* property : propertiesOf(renderer->index())) {
        if (!property->isAnimated && property->type != Property::Type::Blend) continue;
        PropertyValue value = property->getter({document, id, &baseOf(*renderer)}).value_or(PropertyValue());
        if (property->type == Property::Type::Text) {
            appearance.texts.push_back(std::move(value.text));
        } else if (property->type == Property::Type::Asset) {
            appearance.assets.emplace_back(value.asset.asset.get(), value.asset.isSet());
        } else {
            // A blend has two numbers too, and only a colour has more.
            const int count = property->type == Property::Type::Color ? 4 : 2;
            numbers.insert(numbers.end(), &value.numbers.x, &value.numbers.x + count);
        }
    }
    return appearance;
}

void Looks::forgetUnused() {
    // Waiting until the list has doubled keeps the cost for each look constant.
    if (known_.size() <= 2 * inUse_) return;
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    inUse_ = known_.size();
    limits::looks.check(inUse_, {start_.file});
}

std::shared_ptr<const Look> Looks::of(const Document& now, NodeId id, const NodeDescription& own,
                                      const std::function<void(Look&)>& lower) {
    const auto [first, isNew] = atStart_.try_emplace(id);
    if (isNew) first->second = appearanceOf(start_, id);
    Appearance appearance = appearanceOf(now, id);
    if (appearance == first->second) return nullptr;
    forgetUnused();
    std::weak_ptr<const Look>& known = known_[{id, own.renderRoot, std::move(appearance)}];
    if (std::shared_ptr<const Look> look = known.lock()) return look;

    const auto look = std::make_shared<Look>();
    NodeDescription& description = look->description;
    description.name = own.name;
    description.writtenAt = own.writtenAt;
    description.documentNode = id;
    description.renderRoot = own.renderRoot;
    description.instances = 1;
    lower(*look);
    known = look;
    return look;
}

}  // namespace quadshot::ui
