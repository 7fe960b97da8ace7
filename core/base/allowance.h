#pragma once

#include <optional>
#include <string_view>

#include "core/base/fields.h"

namespace quadshot {

/// How much of something may differ: an amount, or a percentage of the whole.
struct Allowance {
    double amount = 0;
    bool isPercentage = false;

    double outOf(double whole) const { return isPercentage ? whole * amount / 100 : amount; }
    Json toJson() const;
};

/// "0.5%", from 0 to 100. Nothing for any other text.
std::optional<Allowance> parsePercentage(std::string_view text);
/// A number, or a percentage as text.
Allowance readAllowance(const Value& value);

}  // namespace quadshot
