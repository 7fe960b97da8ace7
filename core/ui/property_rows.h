#pragma once

#include <algorithm>
#include <type_traits>

#include "core/ui/document.h"
#include "core/ui/property.h"

namespace quadshot::ui {

/// Converts between a C++ type and a PropertyValue. It has `type`, `pack` and `unpack`.
template <typename T>
struct Packing;

template <typename T, Property::Type Kind>
struct NumberPacking {
    static constexpr Property::Type type = Kind;
    static PropertyValue pack(T value) { return {{static_cast<double>(value), 0, 0, 0}}; }
    static T unpack(const PropertyValue& value) {
        if constexpr (std::is_enum_v<T>) {
            return static_cast<T>(static_cast<int>(value.numbers.x));
        } else {
            return static_cast<T>(
                std::clamp<double>(value.numbers.x, std::numeric_limits<T>::lowest(), std::numeric_limits<T>::max()));
        }
    }
};

template <typename Vector, Property::Type Kind>
struct VectorPacking {
    static constexpr Property::Type type = Kind;
    static PropertyValue pack(const Vector& value) {
        PropertyValue packed;
        for (glm::length_t i = 0; i < Vector::length(); ++i) packed.numbers[i] = value[i];
        return packed;
    }
    static Vector unpack(const PropertyValue& value) { return Vector(value.numbers); }
};

template <>
struct Packing<bool> : NumberPacking<bool, Property::Type::Flag> {};
template <>
struct Packing<int> : NumberPacking<int, Property::Type::Integer> {};
template <>
struct Packing<std::uint32_t> : NumberPacking<std::uint32_t, Property::Type::Bits> {};
template <std::floating_point T>
struct Packing<T> : NumberPacking<T, Property::Type::Number> {};
template <typename T>
requires std::is_enum_v<T>
struct Packing<T> : NumberPacking<T, Property::Type::Choice> {
};
template <>
struct Packing<Vec2> : VectorPacking<Vec2, Property::Type::Pair> {};
template <>
struct Packing<glm::ivec2> : VectorPacking<glm::ivec2, Property::Type::Pair> {};
template <>
struct Packing<Vec3> : VectorPacking<Vec3, Property::Type::Point> {};

template <>
struct Packing<Color> {
    static constexpr Property::Type type = Property::Type::Color;
    static PropertyValue pack(Color color) { return {{color.r, color.g, color.b, color.a}}; }
    static Color unpack(const PropertyValue& value) {
        const glm::vec<4, std::uint8_t> bytes(glm::clamp(value.numbers, 0.0, 255.0));
        return {bytes.r, bytes.g, bytes.b, bytes.a};
    }
};

template <>
struct Packing<Rect> {
    static constexpr Property::Type type = Property::Type::Box;
    static PropertyValue pack(const Rect& box) { return {{box.x, box.y, box.width, box.height}}; }
    static Rect unpack(const PropertyValue& value) {
        const Vec4 sides(value.numbers);
        return {sides.x, sides.y, sides.z, sides.w};
    }
};

template <>
struct Packing<Blend> {
    static constexpr Property::Type type = Property::Type::Blend;
    static PropertyValue pack(Blend blend) {
        return {{static_cast<int>(blend.source), static_cast<int>(blend.destination), 0, 0}};
    }
    static Blend unpack(const PropertyValue& value) {
        const glm::ivec2 factors(value.numbers);
        return {static_cast<BlendFactor>(factors.x), static_cast<BlendFactor>(factors.y)};
    }
};

template <>
struct Packing<std::string> {
    static constexpr Property::Type type = Property::Type::Text;
    static PropertyValue pack(const std::string& text) { return {.text = text}; }
    static const std::string& unpack(const PropertyValue& value) { return value.text; }
};

template <typename T>
struct Packing<AssetRef<T>> {
    static constexpr Property::Type type = Property::Type::Asset;
    static PropertyValue pack(const AssetRef<T>& asset) { return {.asset = asset.template as<void>()}; }
    static AssetRef<T> unpack(const PropertyValue& value) { return value.asset.as<T>(); }
};

template <typename T>
struct Packing<std::shared_ptr<const T>> {
    static constexpr Property::Type type = Property::Type::Data;
    static PropertyValue pack(const std::shared_ptr<const T>& data) { return {.asset = {data}}; }
    static std::shared_ptr<const T> unpack(const PropertyValue& value) { return value.asset.as<T>().asset; }
};

/// Says more of the property that was last added to a table.
class PropertyRow {
public:
    explicit PropertyRow(Property& property) : property_(&property) {}

    PropertyRow moves() const { return with(&Property::effect, Property::Effect::Moves); }
    PropertyRow resizes() const { return with(&Property::effect, Property::Effect::Resizes); }
    PropertyRow alias() const { return with(&Property::isAlias, true); }
    PropertyRow alsoCalled(std::string_view name) const { return with(&Property::shortName, name); }
    PropertyRow savedAs(std::vector<std::string_view> members) const {
        return with(&Property::members, std::move(members));
    }
    PropertyRow typed(Property::Type type) const { return with(&Property::type, type); }
    PropertyRow naming(AssetKind kind) const { return with(&Property::assetKind, kind); }
    PropertyRow within(int min, int max = 1'000'000'000) const { return with(&Property::range, std::pair(min, max)); }
    PropertyRow among(std::vector<std::string_view> choices) const {
        return typed(Property::Type::Choice).with(&Property::choices, std::move(choices));
    }
    template <typename T, T (*Read)(const Value&)>
    PropertyRow readWith() const {
        property_->readData = [](const Value& value) -> std::shared_ptr<const void> {
            return std::make_shared<T>(Read(value));
        };
        property_->writeData = [](const void* data) { return toJson(*static_cast<const T*>(data)); };
        return *this;
    }
    /// Sets a setter that does more than store the value. It is called as `set(document, id, value)`.
    template <typename T, typename Set>
    PropertyRow setBy(Set set) const {
        property_->setter = [set](Document& document, NodeId id, const PropertyValue& value) {
            return set(document, id, Packing<T>::unpack(value));
        };
        return *this;
    }

private:
    template <typename T>
    PropertyRow with(T Property::*member, T value) const {
        property_->*member = std::move(value);
        return *this;
    }

    Property* property_;
};

/// Adds the properties of the node itself, or of one type of component, to a table.
template <typename Owner>
class PropertyRows {
public:
    /// For a component, this also adds "enabled".
    PropertyRows(std::vector<Property>& table, bool isAnimated, Property::Effect effect = Property::Effect::None)
        : table_(table), isAnimated_(isAnimated), effect_(effect) {
        if constexpr (!isNode) field("enabled", &Owner::enabled);
    }

    /// Adds a value that is stored. Each step of `path` is a member, or a function that gives a reference.
    template <typename... Steps>
    PropertyRow field(std::string_view name, Steps... path) {
        using T = std::remove_cvref_t<decltype(reach(std::declval<Owner&>(), path...))>;
        return computed<T>(
            name, [=](const Owner& owner) { return reach(owner, path...); },
            [=](Owner& owner, const T& value) { reach(owner, path...) = value; });
    }

    /// Adds a value that is worked out. `get` may give an optional, and may take the document as well.
    template <typename T, typename Get, typename Set>
    PropertyRow computed(std::string_view name, Get get, Set set) {
        return computed<T>(name, get).template setBy<T>([set](Document& document, NodeId id, const T& value) {
            if constexpr (isNode) {
                set(document[id], value);
            } else {
                set(*document[id].findAny<Owner>(), value);
            }
            return true;
        });
    }

    /// Adds a value that is worked out, and has no setter yet.
    template <typename T, typename Get>
    PropertyRow computed(std::string_view name, Get get) {
        Property& property = table_.emplace_back(Property{
            .name = std::string(name), .type = Packing<T>::type, .effect = effect_, .isAnimated = isAnimated_});
        if constexpr (!isNode) {
            property.component = Component(Owner()).index();
            property.name.insert(0, std::string(typeNameOf(*property.component)) + '.');
        }
        property.getter = [get](Property::Reading reading) -> std::optional<PropertyValue> {
            std::optional<T> value;
            if constexpr (std::is_invocable_v<Get, const Owner&>) {
                value = get(ownerOf(reading));
            } else {
                value = get(ownerOf(reading), reading.document);
            }
            return value ? std::optional(Packing<T>::pack(*value)) : std::nullopt;
        };
        return PropertyRow(property);
    }

private:
    static constexpr bool isNode = std::is_same_v<Owner, Node>;

    static const Owner& ownerOf(Property::Reading reading) {
        if constexpr (isNode) {
            return reading.document[reading.id];
        } else {
            return *static_cast<const Owner*>(reading.component);
        }
    }
    template <typename From, typename... Steps>
    static auto& reach(From& from, auto first, Steps... rest) {
        if constexpr (sizeof...(Steps) == 0) {
            return std::invoke(first, from);
        } else {
            return reach(std::invoke(first, from), rest...);
        }
    }

    std::vector<Property>& table_;
    bool isAnimated_;
    Property::Effect effect_;
};

}  // namespace quadshot::ui
