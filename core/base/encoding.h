#pragma once

#include <string>
#include <string_view>

#include "core/base/diagnostics.h"

namespace quadshot {

enum class Compression : std::uint8_t { Zlib, Gzip, Zstd };

std::string toBase64(std::string_view bytes);
/// White space is passed over.
std::string fromBase64(std::string_view encoded);

/// Throws an InputError at `location` if the data is damaged or inflates past the limit.
std::string inflate(std::string_view bytes, Compression compression, const SourceLocation& location);

}  // namespace quadshot
