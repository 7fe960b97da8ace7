#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/draw/command.h"
#include "core/ui/assets.h"

namespace quadshot {
class Json;
class Value;
}  // namespace quadshot

namespace quadshot::ui {

class Document;
struct ComponentBase;

/// This is the value of a property. The property's type says which member holds it.
struct PropertyValue {
    glm::dvec4 numbers{};
    std::string text{};
    AssetRef<void> asset{};

    /// Two assets are equal if they are one object, or have one uuid.
    bool operator==(const PropertyValue& other) const;
};

/// This is something of a node, or of one of its components, that a script can read and set. Clips, states, recordings
/// and `compare` know properties only through this.
struct Property {
    enum class Type : std::uint8_t {
        // A clip mixes these between its keys.
        Number,
        Pair,
        Point,
        Scale,
        Color,

        /// The numbers are x, y, the width and the height.
        Box,
        Integer,
        Bits,
        Flag,
        /// The number is an index into `choices`.
        Choice,
        /// The first two numbers are the factors.
        Blend,
        Text,
        /// The number is a NodeId.
        Node,
        Asset,
        /// The asset is a value that only the running engine has, such as the triangles of a Graphics.
        Data,
    };
    /// This says what a change means for Widgets and Layouts.
    enum class Effect : std::uint8_t { None, Moves, Resizes };
    struct Reading {
        const Document& document;
        NodeId id;
        /// It is null for a property of the node itself.
        const ComponentBase* component;
    };

    /// Scripts know it by this name: "opacity", or "Sprite.spriteFrame".
    std::string name;
    /// States also know it by this name, which properties of several components may share.
    std::string_view shortName{};
    Type type = Type::Number;
    Effect effect = Effect::None;
    /// This is the index of its component's type in Component, unless it is the node's own.
    std::optional<std::size_t> component{};
    /// It is another way to reach a value that the table has already, as "x" is for "position".
    bool isAlias = false;
    /// Later frames show a change of it, so a clip can play it.
    bool isAnimated = false;
    /// An Origin calls it by these names, if `fix` may write it.
    std::vector<std::string_view> members{};
    std::vector<std::string_view> choices{};
    /// A state may give it only a number from the first to the second.
    std::pair<int, int> range{-1'000'000'000, 1'000'000'000};
    AssetKind assetKind = AssetKind::Frame;
    /// These two are for the type Data.
    std::shared_ptr<const void> (*readData)(const Value& value) = nullptr;
    Json (*writeData)(const void* data) = nullptr;

    /// The getter gives nothing, and the setter returns false, where the owner has no such value.
    std::function<std::optional<PropertyValue>(Reading owner)> getter{};
    std::function<bool(Document& document, NodeId id, const PropertyValue& value)> setter{};

    /// These two use the node's first component of the right type, whether it is enabled or not.
    std::optional<PropertyValue> get(const Document& document, NodeId id) const;
    /// Does all that the engine does when a script sets it. Returns false if the node has no such value.
    bool set(Document& document, NodeId id, const PropertyValue& value) const;
    /// Gives the name of its component, which is empty for a property of the node itself.
    std::string_view componentName() const { return std::string_view(name).substr(0, component ? name.find('.') : 0); }
};

/// When the properties are set in this order, none undoes another.
std::span<const Property> allProperties();
/// Gives the properties of one type of component, or of the node itself, without the aliases.
std::span<const Property* const> propertiesOf(std::optional<std::size_t> component);
/// Gives each property that has this name or short name, in the order of the table.
std::span<const Property* const> propertiesNamed(std::string_view name);
/// The property must exist.
const Property& propertyNamed(std::string_view name);

}  // namespace quadshot::ui
