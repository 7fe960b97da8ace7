#include <algorithm>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/compare/outline.h"
#include "core/import/project_assets.h"
#include "core/ui/document.h"
#include "core/ui/property_rows.h"

namespace quadshot {
namespace {

using Type = ui::Property::Type;

/// "Label.cacheMode" becomes "Label cache mode", and "Label.string" its short name, "text".
std::string wordsFor(std::string_view name) {
    const std::size_t dot = name.find('.');
    std::string words(dot == std::string_view::npos ? "" : std::string(name.substr(0, dot)) + ' ');
    for (const char c : name.substr(dot + 1)) {
        const bool isCapital = c >= 'A' && c <= 'Z';
        words += isCapital ? ' ' + lowerCase({&c, 1}) : std::string(1, c);
    }
    return words;
}

std::string onOrOff(bool value) {
    return value ? "on" : "off";
}

/// Gives what the project's settings say of a frame, which can change while the frame stays the same asset.
std::vector<Property> detailsOf(const ui::FrameAsset& frame, const std::string& owner) {
    return {{owner + " trimmed size", spellPair(frame.layout.rect.size())},
            {owner + " offset", spellPair(frame.layout.offset)},
            {owner + " left and top borders", spellPair(frame.topLeftCaps)},
            {owner + " right and bottom borders", spellPair(frame.bottomRightCaps)},
            {owner + " packable", onOrOff(frame.packable && frame.image->packable)},
            {owner + " filter", frame.image->filter == Filter::Nearest ? "point" : "bilinear"},
            {owner + " premultiplied alpha", onOrOff(frame.image->premultiplied)}};
}

Property describeAsset(std::string name, const ui::AssetRef<void>& reference, ui::AssetKind kind) {
    Property property{.name = std::move(name), .value = "a missing asset"};
    if (reference.name) property = {property.name, reference.name->shown, reference.name->uuid};
    if (reference.asset && kind == ui::AssetKind::Frame) {
        const ui::FrameAsset& frame = *reference.as<ui::FrameAsset>().asset;
        if (const BuiltinArt* art = frame.image->standIn)
            property.value = std::string(BuiltinArt::prefix).append(art->name);
        property.details = detailsOf(frame, property.name);
    } else if (!reference.asset && reference.name) {
        property.value += " (missing)";
        property.identity += " (missing)";
    }
    return property;
}

std::string spellNumbers(const glm::dvec4& numbers, int count) {
    std::vector<std::string> parts;
    parts.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) parts.push_back(spellNumber(numbers[i]));
    return '(' + joined(parts, ", ") + ')';
}

/// Gives nothing for a reference that is not set.
std::optional<Property> describeValue(const ui::Document& document, const ui::Property& property,
                                      const ui::PropertyValue& value) {
    const bool hasPlainName = property.shortName == "text" || property.shortName == "sprite";
    const std::string name = wordsFor(hasPlainName ? property.shortName : property.name);
    const glm::dvec4& numbers = value.numbers;
    switch (property.type) {
        case Type::Number:
        case Type::Integer: return Property{name, spellNumber(numbers.x)};
        case Type::Pair: return Property{name, spellNumbers(numbers, 2)};
        case Type::Point: return Property{name, spellNumbers(numbers, numbers.z == 0 ? 2 : 3)};
        case Type::Scale: return Property{name, spellNumbers(numbers, numbers.z == 1 ? 2 : 3)};
        case Type::Box: return Property{name, spellNumbers(numbers, 4)};
        case Type::Color: return Property{name, toHex(ui::Packing<Color>::unpack(value))};
        case Type::Bits: return Property{name, fmt::format("{:#x}", static_cast<std::uint32_t>(numbers.x))};
        case Type::Flag: return Property{name, onOrOff(numbers.x != 0)};
        case Type::Choice: return Property{name, wordsFor(property.choices.at(static_cast<std::size_t>(numbers.x)))};
        case Type::Blend: return Property{name, describe(ui::Packing<Blend>::unpack(value))};
        case Type::Text: return Property{name, inQuotes(value.text), '"' + value.text};
        case Type::Node:
            if (numbers.x == noNode) return std::nullopt;
            return Property{.name = name,
                            .value = std::string(document[static_cast<NodeId>(numbers.x)].label()),
                            .identity = "a node",
                            .target = static_cast<std::size_t>(numbers.x)};
        case Type::Asset:
            return value.asset.isSet() ? std::optional(describeAsset(name, value.asset, property.assetKind))
                                       : std::nullopt;
        case Type::Data:
            if (!value.asset.asset) return std::nullopt;
            return Property{name, "one", toText(property.writeData(value.asset.asset.get()))};
    }
    return std::nullopt;
}

std::vector<Property> inspectComponent(const ui::Document& document, NodeId id, const ui::Component& component) {
    std::vector<Property> properties;
    const std::string owner = ui::nameOf(component);
    for (const ui::Property* property : ui::propertiesOf(component.index())) {
        const std::optional<ui::PropertyValue> value = property->getter({document, id, &ui::baseOf(component)});
        if (auto described = value ? describeValue(document, *property, *value) : std::nullopt)
            properties.push_back(std::move(*described));
    }
    // The table cannot know what a script or a class of Studio has.
    if (ui::propertiesOf(component.index()).empty())
        properties.push_back({owner + " enabled", onOrOff(ui::baseOf(component).enabled)});
    if (const auto* nodeClass = std::get_if<ui::NodeClass>(&component)) {
        for (const auto& [name, value] : nodeClass->options->describe()) properties.push_back({name, value});
    }
    return properties;
}

/// A size that follows from a text would only repeat that the text has changed.
bool isSizedByText(const ui::Node& node) {
    const auto* label = node.find<ui::Label>();
    return node.find<ui::RichText>() != nullptr ||
           (label != nullptr && label->overflow == CreatorLabelProps::Overflow::None);
}

std::vector<Property> inspectNode(const LoadedScene& scene, NodeId id, SavedValues* saved) {
    const ui::Document& document = *scene.document;
    const ui::Node& node = document[id];
    if (id == ui::Document::top) {
        return {{"dynamic atlas", onOrOff(scene.description.dynamicAtlas)},
                {"platform", std::string(scene.description.platform)},
                {"background", toHex(scene.description.playback.clearColor)}};
    }
    std::vector<Property> properties;
    for (const ui::Property* property : ui::propertiesOf(std::nullopt)) {
        const std::optional<ui::PropertyValue> value = property->get(document, id);
        // The outline has the name and the position, as it pairs nodes by them.
        if (!value || property->name == "name" || property->name == "position") continue;
        if (property->name == "contentSize") {
            properties.push_back({"size", fmt::format("{} x {}", spellNumber(node.size.x), spellNumber(node.size.y)),
                                  isSizedByText(node) ? "by its text" : ""});
        } else if (property->name == "eulerAngles") {
            properties.push_back({"angle", spellNumber(node.angles.z)});
            properties.push_back({"x and y rotation", spellPair(node.angles)});
        } else {
            properties.push_back(describeValue(document, *property, *value).value());
        }
    }
    for (const ui::Component& component : node.components) {
        properties.push_back({.name = ui::nameOf(component), .details = inspectComponent(document, id, component)});
        if (saved != nullptr)
            std::ranges::move(saved->ofComponent(id, component), std::back_inserter(properties.back().details));
    }
    return properties;
}

}  // namespace

Outline outlineDocument(const LoadedScene& scene, Loader& loader) {
    const ui::Document& document = *scene.document;
    const std::shared_ptr<const std::string>& file = document[ui::Document::top].origin.object.file;
    const std::shared_ptr<ProjectAssets> assets = file ? loader.assetsAround(*file) : nullptr;
    const std::shared_ptr<SavedValues> saved =
        assets ? assets->savedValuesOf(document, scene.description.file) : nullptr;
    // It holds the assets because the saved values borrow them.
    const auto propertiesOf = [&scene, assets, saved](std::size_t node) {
        const auto id = static_cast<NodeId>(node);
        std::vector<Property> properties = inspectNode(scene, id, saved.get());
        if (saved) std::ranges::move(saved->ofNode(id), std::back_inserter(properties));
        return properties;
    };
    Outline outline{
        .nodes = {}, .root = ui::Document::top, .propertiesOf = propertiesOf, .unset = "none", .hasTargets = true};
    for (NodeId id = 0; id < document.size(); ++id) {
        const ui::Node& node = document[id];
        Outline::Node& added = outline.nodes.emplace_back(Outline::Node{
            .label = node.label(), .position = node.position, .isActive = node.active, .savedAt = node.origin.object});
        for (const ui::Component& component : node.components) added.kind += ui::nameOf(component) + ' ';
        for (const NodeId child : node.children) {
            if (!document[child].isSpawned && !document.isSavedPiece(child)) added.children.push_back(child);
        }
    }
    return outline;
}

}  // namespace quadshot
