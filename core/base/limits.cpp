#include "core/base/limits.h"

#include <fmt/core.h>

namespace quadshot {

void Limit::refuse(double amount, const Place& place) const {
    throw InputError(place,
                     fmt::format("over the limit \"{}\": {:.10g} where at most {} is allowed", name, amount, most));
}

void checkImageSize(Size size, const Place& place) {
    limits::imageSide.check(std::max(size.width, size.height), place);
    limits::imagePixels.check(size.area(), place);
}

}  // namespace quadshot
