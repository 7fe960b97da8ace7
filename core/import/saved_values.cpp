#include "core/import/saved_values.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {

bool hasSavedValues(const Path& file) {
    const std::string extension = lowerCase(file.extension().string());
    return extension == ".fire" || extension == ".scene" || extension == ".prefab";
}

bool isBehaviourAsset(const Path& file) {
    const Path extension = file.extension();
    return extension == ".anim" || extension == ".animgraph" || extension == ".effect" || extension == ".mtl";
}

std::string spellNumber(double value) {
    constexpr double steps = 1000;
    // Adding 0 turns -0 into 0.
    return fmt::format("{}", std::round(value * steps) / steps + 0.0);
}

std::string spellPair(Vec2 pair) {
    return fmt::format("({}, {})", spellNumber(pair.x), spellNumber(pair.y));
}

}  // namespace quadshot
