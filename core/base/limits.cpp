#include "core/base/limits.h"

#include <fmt/core.h>

namespace quadshot {

void Limit::refuse(double amount, const SourceLocation& location) const {
    const std::string message =
        fmt::format("over the limit \"{}\": {:.10g} where at most {} is allowed", name, amount, max);
    // One number that is too large says nothing about the size of the rest.
    if (name == limits::magnitude.name) throw InputError(location, message);
    throw LimitError(location, message);
}

void checkImageSize(Size size, const SourceLocation& location) {
    limits::imageSide.check(std::max(size.width, size.height), location);
    limits::imagePixels.check(size.area(), location);
}

}  // namespace quadshot
