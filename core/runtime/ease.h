#pragma once

#include <optional>

#include "core/base/fields.h"

namespace quadshot {

struct Ease {
    float (*curve)(float t, float rate);
    float rate;

    float operator()(float t) const { return curve(t, rate); }
};

std::vector<std::string> easeNames();

/// One of those names.
Ease easeNamed(std::string_view name);
/// From an action's "ease" and "rate".
std::optional<Ease> readEase(Fields& fields);

}  // namespace quadshot
