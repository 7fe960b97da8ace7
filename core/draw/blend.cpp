#include "core/draw/blend.h"

#include <algorithm>

namespace quadshot {

std::optional<BlendFactor> blendFactorNumbered(int number) {
    for (const auto& [name, factor] : blendFactorNames) {
        if (static_cast<int>(factor) == number) return factor;
    }
    return std::nullopt;
}

std::string_view nameOf(BlendFactor factor) {
    return std::ranges::find(blendFactorNames, factor, [](const auto& entry) { return entry.second; })->first;
}

std::string describe(Blend blend) {
    return std::string(nameOf(blend.source)).append(",").append(nameOf(blend.destination));
}

}  // namespace quadshot
