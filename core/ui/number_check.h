#pragma once

#include <cmath>

#include "core/base/limits.h"
#include "core/ui/document.h"

namespace quadshot::ui {

/// Passes a node's numbers on to a description if they are within the limit, and else refuses them where they were
/// saved.
class NumberCheck {
public:
    NumberCheck(const Document& document, NodeId id, const Origin& origin)
        : document_(document), id_(id), origin_(origin) {}

    /// What layout has made infinite, by dividing by a size of 0, becomes 0.
    float operator()(float value, std::string_view member, const Limit& limit = limits::magnitude) const {
        if (!std::isfinite(value)) return 0;
        if (!limit.allows(std::abs(value))) limit.refuse(std::abs(value), locationOf(member));
        return value;
    }

    template <glm::length_t Length>
    glm::vec<Length, float> operator()(glm::vec<Length, float> value, std::string_view member) const {
        for (glm::length_t i = 0; i < Length; ++i) value[i] = (*this)(value[i], member);
        return value;
    }

    Rect operator()(const Rect& rect, std::string_view member) const {
        const Vec4 sides = (*this)(Vec4(rect.origin(), rect.size()), member);
        return {sides.x, sides.y, sides.z, sides.w};
    }

    SourceLocation locationOf(std::string_view member) const { return document_.locationOf(id_, origin_.of(member)); }

private:
    const Document& document_;
    NodeId id_;
    const Origin& origin_;
};

}  // namespace quadshot::ui
