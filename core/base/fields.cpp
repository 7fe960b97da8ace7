#include "core/base/fields.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

std::string sketch(const Json& json) {
    if (json.isArray()) return "a list of " + counted(json.items().size(), "item");
    if (json.isObject()) return "an object";
    return json.isText() ? "the text " + inQuotes(json.text()) : std::string(trimmed(toText(json)));
}

}  // namespace

SourceLocation ParseContext::location(TextPosition position) const {
    // The root's own step is empty.
    return {file, position, nodePath.size() == 1 && nodePath[0].empty() ? "/" : joined(nodePath, "/")};
}

void Value::fail(const std::string& message) const {
    throw InputError(location(), message);
}

void Value::failExpecting(std::string_view expected) const {
    fail(
        fmt::format("{} must be {}, not {}", key_.empty() ? "the document" : inQuotes(key_), expected, sketch(*json_)));
}

void Value::warn(Warning kind, const std::string& message) const {
    if (context_->diagnostics.wants(kind)) context_->diagnostics.warn(kind, location(), message);
}

bool Value::recoverFrom(const InputError& error, std::size_t nodeDepth) const {
    ErrorList* errors = context_->errors;
    if (errors == nullptr || errors->isClosed()) return false;
    context_->nodePath.resize(nodeDepth);
    errors->add(error, location());
    return !errors->isClosed();
}

bool Value::boolean() const {
    if (!json_->isBoolean()) failExpecting("true or false");
    return json_->boolean();
}

float Value::number() const {
    if (!json_->isNumber()) failExpecting("a number");
    const double magnitude = std::abs(json_->number());
    if (!limits::magnitude.allows(magnitude)) limits::magnitude.refuse(magnitude, location());
    return static_cast<float>(json_->number());
}

float Value::number(float min, float max) const {
    const float value = number();
    if (value < min || value > max) {
        failExpecting(max >= 1e9F ? fmt::format("{} or more", min) : fmt::format("from {} to {}", min, max));
    }
    return value;
}

float Value::positive() const {
    if (number() <= 0) failExpecting("more than 0");
    return number();
}

int Value::integer(int min, int max) const {
    number(static_cast<float>(min), static_cast<float>(max));
    if (json_->number() != std::floor(json_->number())) failExpecting("a whole number");
    return json_->integer();
}

std::uint32_t Value::bitMask() const {
    const double value = json_->number(-1);
    if (value < 0 || value > 0xFFFFFFFFU || value != std::floor(value))
        failExpecting("a bit mask from 0 to 4294967295");
    return static_cast<std::uint32_t>(value);
}

const std::string& Value::text() const {
    if (!json_->isText()) failExpecting("text in quotes");
    return json_->text();
}

Vec2 Value::vec2() const {
    const auto items = tuple(2, 2, "[x, y]");
    return {items[0].number(), items[1].number()};
}

Vec3 Value::vec3() const {
    tuple(3, 3, "[x, y, z]");
    return vec2Or3(0);
}

Vec3 Value::vec2Or3(float z) const {
    const auto items = tuple(2, 3, "[x, y] or [x, y, z]");
    return {items[0].number(), items[1].number(), items.size() == 3 ? items[2].number() : z};
}

Vec3 Value::scale() const {
    if (!json_->isArray()) return Vec3(number());
    return vec2Or3(1);
}

Vec2 Value::extent() const {
    const auto items = tuple(2, 2, "[width, height]");
    return {items[0].number(0), items[1].number(0)};
}

Size Value::pixelSize() const {
    const auto items = tuple(2, 2, "[width, height]");
    const Size size{items[0].integer(1), items[1].integer(1)};
    checkImageSize(size, location());
    return size;
}

Rect Value::rect() const {
    const auto items = tuple(4, 4, "[x, y, width, height]");
    return {items[0].number(), items[1].number(), items[2].number(), items[3].number()};
}

Color Value::color() const {
    constexpr std::string_view forms = R"(a colour: "#rgb", "#rrggbb", "#rrggbbaa" or [r, g, b] in 0-255)";
    if (json_->isText()) {
        const std::optional<Color> parsed = parseHexColor(trimmed(json_->text()));
        if (!parsed) failExpecting(forms);
        return *parsed;
    }
    const auto items = tuple(3, 4, forms);
    const auto channel = [&](std::size_t i) {
        return toChannel(i < items.size() ? static_cast<float>(items[i].integer(0, 255)) : 255);
    };
    return {channel(0), channel(1), channel(2), channel(3)};
}

std::vector<Value> Value::list() const {
    return tuple(0, json_->items().size(), "a list");
}

std::vector<Value> Value::tuple(std::size_t min, std::size_t max, std::string_view shape) const {
    const Json::Array& items = json_->items();
    if (!json_->isArray() || items.size() < min || items.size() > max) failExpecting(shape);
    std::vector<Value> values;
    values.reserve(items.size());
    for (const Json& item : items) values.emplace_back(item, *context_, key_);
    return values;
}

std::vector<std::pair<std::string, Value>> Value::entries() const {
    if (!json_->isObject()) failExpecting("an object");
    std::vector<std::pair<std::string, Value>> result;
    for (const Json::Member& member : json_->members()) {
        result.emplace_back(member.key, Value(member.value, *context_, member.key));
    }
    return result;
}

std::size_t Value::oneOf(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
    std::string hint = didYouMean(text(), names);
    if (hint.empty()) hint = "; expected one of " + joined(std::vector<std::string>(names.begin(), names.end()), ", ");
    fail(fmt::format("unknown {} {}{}", key_, inQuotes(text()), hint));
}

Fields::Fields(const Value& object) : object_(object) {
    if (!object.json().isObject()) object.failExpecting("an object");
    members_.reserve(object.json().members().size());
    for (const Json::Member& member : object.json().members()) members_.push_back(&member);
    asked_.reserve(48);
}

void Fields::inherit(const Value& defaults) {
    std::set<std::string_view> own;
    for (const Json::Member* member : members_) own.insert(member->key);
    for (const Json::Member* member : Fields(defaults).members_) {
        if (!own.contains(member->key)) members_.push_back(member);
    }
}

std::optional<Value> Fields::find(std::string_view key) {
    asked_.push_back(key);
    for (const Json::Member* member : members_) {
        if (member->key == key && !member->value.isNull()) return Value(member->value, object_.context(), member->key);
    }
    return std::nullopt;
}

Value Fields::need(std::string_view key) {
    if (const auto value = find(key)) return *value;
    for (const Json::Member* member : members_) {
        const std::string hint = didYouMean(member->key, {&key, 1});
        if (hint.empty() || std::ranges::count(asked_, member->key) > 0) continue;
        throw InputError(object_.context().location(member->keyPosition),
                         "unknown key " + inQuotes(member->key) + hint);
    }
    object_.fail("missing key " + inQuotes(key));
}

std::vector<Value> Fields::list(std::string_view key) {
    std::vector<Value> items;
    read(key, items, &Value::list);
    return items;
}

bool Fields::flag(std::string_view key, bool fallback) {
    read(key, fallback, &Value::boolean);
    return fallback;
}

float Fields::number(std::string_view key, float fallback, float min, float max) {
    read(key, fallback, [&](const Value& value) { return value.number(min, max); });
    return fallback;
}

int Fields::integer(std::string_view key, int fallback, int min, int max) {
    read(key, fallback, [&](const Value& value) { return value.integer(min, max); });
    return fallback;
}

bool Fields::hasUnaskedKeys() const {
    return std::ranges::any_of(
        members_, [&](const Json::Member* member) { return std::ranges::count(asked_, member->key) == 0; });
}

void Fields::finish(std::string_view kind) {
    ParseContext& context = object_.context();
    if (context.vocabulary != nullptr) {
        for (const std::string_view key : asked_) (*context.vocabulary)[std::string(kind)].emplace(key);
    }
    for (const Json::Member* member : members_) {
        if (std::ranges::count(asked_, member->key) > 0 || !context.diagnostics.wants(Warning::UnknownKey)) continue;
        context.diagnostics.warn(
            Warning::UnknownKey, context.location(member->keyPosition),
            fmt::format("unknown key {} in {}{}", inQuotes(member->key), kind, didYouMean(member->key, asked_)));
    }
}

}  // namespace quadshot
