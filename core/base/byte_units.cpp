#include "core/base/byte_units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {

std::optional<double> parseBytes(std::string_view text) {
    using Unit = std::pair<std::string_view, double>;
    static constexpr auto units = std::to_array<Unit>(
        {{"", 1}, {"b", 1}, {"kb", 1e3}, {"mb", 1e6}, {"gb", 1e9}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}});
    const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
    const std::optional<double> number = parseNumber(text.substr(0, digits));
    const std::string name = lowerCase(trimmed(text.substr(digits)));
    const auto unit = std::ranges::find(units, name, &Unit::first);
    if (!number || unit == units.end() || !std::isfinite(*number * unit->second)) return std::nullopt;
    return std::round(*number * unit->second);
}

std::string inByteUnits(double bytes) {
    constexpr double kibibyte = 1024;
    if (bytes < kibibyte) return fmt::format("{:.0f} B", bytes);
    return bytes < kibibyte * kibibyte ? fmt::format("{:.0f} KiB", bytes / kibibyte)
                                       : fmt::format("{:.1f} MiB", bytes / kibibyte / kibibyte);
}

}  // namespace quadshot
