#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace quadshot {

/// An error uses this to say what was expected.
constexpr std::string_view bytesExpected = R"(a number of bytes, 0 or more, or a size such as "20MB" or "16MiB")";

/// Reads "4096", "20MB" or "1.5 MiB" as whole bytes. Any other text gives nothing.
std::optional<double> parseBytes(std::string_view text);
/// Gives a text such as "256 KiB" or "16.0 MiB".
std::string inByteUnits(double bytes);

}  // namespace quadshot
