#pragma once

#include <concepts>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"

namespace quadshot {

/// This is a template only so that Json can contain it before Json is complete.
template <typename ValueType>
struct Keyed {
    std::string key;
    ValueType value;
    TextPosition keyPosition{};
};

/// This is a JSON value that knows where it was written. Keys keep their order. The accessors never fail: a value of
/// another kind reads as absent. Use Value (fields.h) to validate.
class Json {
public:
    using Member = Keyed<Json>;
    using Array = std::vector<Json>;
    using Object = std::vector<Member>;

    Json() = default;
    Json(bool value) : value_(value) {}
    Json(double value) : value_(value) {}
    /// Keeps the float's shortest spelling: 0.1, not 0.10000000149.
    Json(float value);
    Json(std::integral auto value) : value_(static_cast<double>(value)) {}
    Json(std::string value) : value_(std::move(value)) {}
    Json(std::string_view value) : value_(std::string(value)) {}
    Json(const char* value) : value_(std::string(value)) {}
    Json(Array items) : value_(std::move(items)) {}
    Json(Object members) : value_(std::move(members)) {}

    /// Makes an array of `convert(item)` for each item.
    template <typename Range, typename Convert>
    static Json arrayOf(const Range& items, Convert convert) {
        Array array;
        for (const auto& item : items) array.emplace_back(convert(item));
        return array;
    }
    template <typename Range>
    static Json arrayOf(const Range& items) {
        return Array(items.begin(), items.end());
    }

    bool isNull() const { return std::holds_alternative<std::monostate>(value_); }
    bool isBoolean() const { return std::holds_alternative<bool>(value_); }
    bool isNumber() const { return std::holds_alternative<double>(value_); }
    bool isText() const { return std::holds_alternative<std::string>(value_); }
    bool isArray() const { return std::holds_alternative<Array>(value_); }
    bool isObject() const { return std::holds_alternative<Object>(value_); }

    bool boolean(bool fallback = false) const { return isBoolean() ? std::get<bool>(value_) : fallback; }
    double number(double fallback = 0) const { return isNumber() ? std::get<double>(value_) : fallback; }
    int integer(int fallback = 0) const;
    const std::string& text() const { return held<std::string>(); }
    const Array& items() const { return held<Array>(); }
    const Object& members() const { return held<Object>(); }
    const Json& operator[](std::string_view key) const;
    const Json& at(std::size_t index) const;
    bool has(std::string_view key) const { return !(*this)[key].isNull(); }

    /// Sets a key of an object; null becomes an object first.
    Json& set(std::string_view key, Json value);
    /// Appends to an array; null becomes an array first.
    Json& push(Json value);

    TextPosition position;

private:
    template <typename T>
    const T& held() const {
        const T* value = std::get_if<T>(&value_);
        return value != nullptr ? *value : emptyOne<T>();
    }

    template <typename T>
    static const T& emptyOne() {
        static const T empty;
        return empty;
    }

    std::variant<std::monostate, bool, double, std::string, Array, Object> value_;
};

/// Accepts a byte-order mark, comments and trailing commas. Of two equal keys the last wins, with a warning.
Json parseJson(Source source, Diagnostics& diagnostics);

/// Writes the value indented by two spaces, with a line end after it. Bytes that are not UTF-8 become U+FFFD.
std::string toText(const Json& json);
/// Writes the same on one line, with a space after each comma and colon, and no line end.
std::string toLine(const Json& json);
/// Writes the same with no space at all, for a program to read.
std::string toCompactText(const Json& json);

}  // namespace quadshot
