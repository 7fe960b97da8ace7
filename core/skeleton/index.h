#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace quadshot::skeleton {

/// An index points into one of a skeleton's lists.
using Index = std::uint32_t;
constexpr Index none = std::numeric_limits<Index>::max();

/// Finds the first item of that name, or gives `none`.
template <typename Named>
Index indexOf(const std::vector<Named>& items, std::string_view name) {
    const auto found = std::ranges::find(items, name, &Named::name);
    return found != items.end() ? static_cast<Index>(found - items.begin()) : none;
}

template <typename Named>
std::vector<std::string_view> namesOf(const std::vector<Named>& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const Named& item : items) names.emplace_back(item.name);
    return names;
}

}  // namespace quadshot::skeleton
