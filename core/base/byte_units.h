#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace quadshot {

/// For an error that says what was expected.
constexpr std::string_view bytesExpected = R"(a number of bytes, 0 or more, or a size such as "20MB" or "16MiB")";

/// "4096", "20MB" or "1.5 MiB", as whole bytes. Nothing for any other text.
std::optional<double> parseBytes(std::string_view text);
/// "256 KiB" or "16.0 MiB".
std::string inByteUnits(double bytes);

}  // namespace quadshot
