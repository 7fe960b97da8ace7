#include "core/base/json.h"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

template <typename T>
const T& emptyOne() {
    static const T empty;
    return empty;
}

constexpr std::size_t lineWidth = 100;

void appendString(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : validUtf8(text)) {
        if (c == '"' || c == '\\') {
            out.append({'\\', c});
        } else if (c == '\n') {
            out += "\\n";
        } else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f || (c == '[' && out.ends_with("##"))) {
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
        } else {
            out += c;
        }
    }
    out += '"';
}

void appendScalar(std::string& out, const Json& json) {
    if (json.isText()) {
        appendString(out, json.text());
    } else if (json.isNumber() && std::isfinite(json.number())) {
        out += fmt::format("{}", json.number() + 0.0);  // the sum turns -0 into 0
    } else {
        out += !json.isBoolean() ? "null" : json.boolean() ? "true" : "false";
    }
}

/// Appends an array or an object, with `open`, `between` and `close` as its white space. Stops if `appendItem` fails.
template <typename AppendItem>
bool appendContainer(std::string& out, const Json& json, std::string_view open, std::string_view between,
                     std::string_view close, AppendItem appendItem) {
    out.append(json.isArray() ? "[" : "{").append(open);
    for (std::size_t i = 0; i < json.items().size() + json.members().size(); ++i) {
        if (i > 0) out.append(",").append(between);
        if (json.isObject()) {
            appendString(out, json.members()[i].key);
            out += ": ";
        }
        if (!appendItem(json.isArray() ? json.items()[i] : json.members()[i].value)) return false;
    }
    out.append(close).append(json.isArray() ? "]" : "}");
    return true;
}

bool appendOnOneLine(std::string& out, const Json& json, std::size_t maxSize) {
    if (out.size() > maxSize) return false;
    if (json.isArray() || json.isObject()) {
        return appendContainer(out, json, "", " ", "",
                               [&](const Json& item) { return appendOnOneLine(out, item, maxSize); });
    }
    appendScalar(out, json);
    return out.size() <= maxSize;
}

void appendIndented(std::string& out, const Json& json, std::size_t indent) {
    const std::size_t start = out.size();
    if (appendOnOneLine(out, json, start + lineWidth) || !(json.isArray() || json.isObject())) return;
    out.resize(start);
    const std::string inner = '\n' + std::string(indent + 2, ' ');
    appendContainer(out, json, inner, inner, std::string_view(inner).substr(0, indent + 1), [&](const Json& item) {
        appendIndented(out, item, indent + 2);
        return true;
    });
}

}  // namespace

Json::Json(float value) : value_(parseNumber(fmt::format("{}", value)).value_or(0)) {}

int Json::integer(int fallback) const {
    return isNumber() && std::abs(number()) < 2e9 ? static_cast<int>(number()) : fallback;
}

const std::string& Json::text() const {
    return isText() ? std::get<std::string>(value_) : emptyOne<std::string>();
}

const Json::Array& Json::items() const {
    return isArray() ? std::get<Array>(value_) : emptyOne<Array>();
}

const Json::Object& Json::members() const {
    return isObject() ? std::get<Object>(value_) : emptyOne<Object>();
}

const Json& Json::operator[](std::string_view key) const {
    const auto found = std::ranges::find(members(), key, &Member::key);
    return found == members().end() ? emptyOne<Json>() : found->value;
}

const Json& Json::at(std::size_t index) const {
    return index < items().size() ? items()[index] : emptyOne<Json>();
}

Json& Json::set(std::string_view key, Json value) {
    if (!isObject()) value_ = Object{};
    auto& members = std::get<Object>(value_);
    const auto found = std::ranges::find(members, key, &Member::key);
    if (found == members.end()) {
        members.push_back({std::string(key), std::move(value)});
    } else {
        found->value = std::move(value);
    }
    return *this;
}

Json& Json::push(Json value) {
    if (!isArray()) value_ = Array{};
    std::get<Array>(value_).push_back(std::move(value));
    return *this;
}

std::string toText(const Json& json) {
    std::string out;
    appendIndented(out, json, 0);
    return out + '\n';
}

}  // namespace quadshot
