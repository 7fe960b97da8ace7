#include "core/base/limits.h"

#include <fmt/core.h>

namespace quadshot {

void Limit::refuse(double amount, const SourceLocation& location) const {
    throw InputError(location,
                     fmt::format("over the limit \"{}\": {:.10g} where at most {} is allowed", name, amount, max));
}

void checkImageSize(Size size, const SourceLocation& location) {
    limits::imageSide.check(std::max(size.width, size.height), location);
    limits::imagePixels.check(size.area(), location);
}

}  // namespace quadshot
