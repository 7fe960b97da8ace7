#pragma once

#include <string>

#include "core/base/diagnostics.h"

namespace quadshot {

/// An image inside a plist, as it is written there. The engines look at it only when they have no image file, so
/// damage to it must not matter before then.
struct EmbeddedImage {
    std::string base64;
    SourceLocation location;

    bool empty() const { return base64.empty(); }
    /// The bytes of the image file. Throws an InputError if they are compressed and damaged.
    std::string unpack() const;
};

}  // namespace quadshot
