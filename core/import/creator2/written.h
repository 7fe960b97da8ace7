#pragma once

#include "core/base/color.h"
#include "core/base/json.h"

namespace quadshot::creator {

/// A node in the scene format. Its values point at the place in Creator's file that they came from.
class Written {
public:
    explicit Written(TextPosition origin) { json.position = origin; }

    Written& set(std::string_view key, Json value) {
        value.position = json.position;
        json.set(key, std::move(value));
        return *this;
    }

    /// Leaves out a value that is the format's default.
    template <typename T>
    Written& setUnless(std::string_view key, const T& value, const std::type_identity_t<T>& usual);

    Json json;
};

inline Json toJson(Vec2 v) {
    return Json::Array{v.x, v.y};
}
inline Json toJson(Vec3 v) {
    return Json::Array{v.x, v.y, v.z};
}
inline Json toJson(Rect r) {
    return Json::Array{r.x, r.y, r.width, r.height};
}
inline Json toJson(Color color) {
    return toHex(color);
}
inline Json toJson(Json value) {
    return value;
}

template <typename T>
Written& Written::setUnless(std::string_view key, const T& value, const std::type_identity_t<T>& usual) {
    return value == usual ? *this : set(key, toJson(value));
}

}  // namespace quadshot::creator
