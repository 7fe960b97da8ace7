#pragma once

#include <optional>

#include "core/base/color.h"
#include "core/base/geometry.h"
#include "core/base/json.h"

namespace quadshot {

/// Makes a JSON object of typed values, in the forms that Value (fields.h) reads.
class JsonBuilder {
public:
    template <typename T>
    JsonBuilder& set(std::string_view key, const T& value) {
        object_.set(key, convert(value));
        return *this;
    }

    template <typename T>
    JsonBuilder& set(std::string_view key, const std::optional<T>& value) {
        return value ? set(key, *value) : *this;
    }

    /// Leaves out a value that is the format's default.
    template <typename T>
    JsonBuilder& setUnless(std::string_view key, const T& value, const std::type_identity_t<T>& usual) {
        return value == usual ? *this : set(key, value);
    }

    const Json& json() const { return object_; }
    Json take() { return std::move(object_); }

private:
    static Json convert(const Json& value) { return value; }
    static Json convert(const JsonBuilder& inner) { return inner.object_; }
    static Json convert(Color color) { return toHex(color); }
    static Json convert(Vec2 v) { return Json::Array{v.x, v.y}; }
    static Json convert(Vec3 v) { return Json::Array{v.x, v.y, v.z}; }
    static Json convert(Size size) { return Json::Array{size.width, size.height}; }
    static Json convert(Rect rect) { return Json::Array{rect.x, rect.y, rect.width, rect.height}; }
    template <typename T>
    static Json convert(const std::vector<T>& items) {
        return Json::arrayOf(items, [](const T& item) { return convert(item); });
    }

    Json object_ = Json::Object{};
};

}  // namespace quadshot
