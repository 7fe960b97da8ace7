#include "core/ui/property_json.h"

#include <cmath>

#include <fmt/core.h>

#include "core/base/invariant.h"
#include "core/base/text.h"
#include "core/ui/property_rows.h"

namespace quadshot::ui {
namespace {

constexpr float unchanged = std::numeric_limits<float>::quiet_NaN();

Json rounded(const Property& property, double number) {
    // A scale or an anchor multiplies a size, so it needs more digits than a length in pixels does.
    const bool isLength = property.name == "position" || property.name == "contentSize";
    const double steps = isLength ? 1e3 : 1e5;
    const double near = std::round(number * steps) / steps + 0.0;
    // A float would otherwise show the error of its last bit.
    const Json asFloat(static_cast<float>(near));
    return std::isfinite(near) ? (std::abs(asFloat.number() - near) < 1e-4 ? asFloat : Json(near)) : Json(0);
}

Json roundedList(const Property& property, const glm::dvec4& numbers, int count) {
    Json list;
    for (int i = 0; i < count; ++i) list.push(rounded(property, numbers[i]));
    return list;
}

}  // namespace

Blend readBlendText(const Value& value) {
    const std::vector<std::string_view> names = split(value.text(), ',');
    if (names.size() != 2) value.failExpecting(R"(two blend factors, such as "SRC_ALPHA,ONE")");
    const auto factor = [&](std::string_view name) {
        Json text(trimmed(name));
        text.position = value.json().position;
        return Value(text, value.context(), "blend").lookUp(blendFactorNames);
    };
    return {factor(names[0]), factor(names[1])};
}

PropertyValue readValue(const Property& property, const Value& value) {
    using enum Property::Type;
    const auto [min, max] = property.range;
    switch (property.type) {
        case Number:
            // A priority or a time needs more digits than a float has.
            if (const double number = value.json().number(min - 1.0); number < min || number > max)
                value.number(static_cast<float>(min), static_cast<float>(max));
            return Packing<double>::pack(value.json().number());
        case Pair: return Packing<Vec2>::pack(value.vec2());
        case Point: return Packing<Vec3>::pack(value.vec2Or3(unchanged));
        case Scale:
            return Packing<Vec3>::pack(value.json().isArray() ? value.vec2Or3(unchanged)
                                                              : Vec3(Vec2(value.number()), unchanged));
        case Color: return Packing<quadshot::Color>::pack(value.color());
        case Box: return Packing<Rect>::pack(value.rect());
        case Integer: return Packing<int>::pack(value.integer(min, max));
        case Bits: return Packing<std::uint32_t>::pack(value.bitMask());
        case Flag: return Packing<bool>::pack(value.boolean());
        case Choice: return Packing<int>::pack(static_cast<int>(value.oneOf(property.choices)));
        case Blend: return Packing<quadshot::Blend>::pack(readBlendText(value));
        case Text: return {.text = value.json().isNumber() ? fmt::format("{}", value.json().number()) : value.text()};
        case Data:
            return value.json().isText() && value.text().empty() ? PropertyValue()
                                                                 : PropertyValue{.asset = {property.readData(value)}};
        case Node:
        case Asset: break;
    }
    QUADSHOT_ASSERT(false);
    return {};
}

Json toJson(const Property& property, const PropertyValue& value) {
    using enum Property::Type;
    const glm::dvec4& numbers = value.numbers;
    switch (property.type) {
        case Number: return rounded(property, numbers.x);
        case Pair: return roundedList(property, numbers, 2);
        case Point:
        case Scale: return roundedList(property, numbers, std::isnan(numbers.z) ? 2 : 3);
        case Color: return toHex(Packing<quadshot::Color>::unpack(value));
        case Box: return roundedList(property, numbers, 4);
        case Integer:
        case Bits: return numbers.x;
        case Flag: return numbers.x != 0;
        case Choice: return property.choices.at(static_cast<std::size_t>(numbers.x));
        case Blend: return describe(Packing<quadshot::Blend>::unpack(value));
        case Text: return value.text;
        case Data: return value.asset.asset ? property.writeData(value.asset.asset.get()) : Json("");
        case Node:
        case Asset: break;
    }
    QUADSHOT_ASSERT(false);
    return {};
}

bool isListOfValues(const Property& property, const Json& json) {
    using enum Property::Type;
    const bool isListItself = std::ranges::count(std::array{Pair, Point, Scale, Color, Box}, property.type) > 0;
    return json.isArray() && !(isListItself && json.at(0).isNumber());
}

}  // namespace quadshot::ui
