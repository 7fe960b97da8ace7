#pragma once

#include <optional>
#include <string>

namespace quadshot {

struct FontRequest {
    std::string family;
    bool bold = false;
    bool italic = false;
    /// If this is not 0, the font must have this character.
    char32_t covering = 0;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const FontRequest&) const = default;
};

struct SystemFont {
    std::string file;
    int faceIndex = 0;
    /// A generic family keeps its name if its usual font is installed.
    std::string family;
};

/// For CSS's generic families, this gives the font that has the metrics of a browser's usual choice. It gives null for
/// any other.
const char* fontForGeneric(const std::string& family);

/// Gives the nearest of the installed fonts, or in the npm package of its own. Gives nothing if none is installed or
/// none has the character. Any thread may call it.
std::optional<SystemFont> matchSystemFont(const FontRequest& request);

/// Looks at the installed fonts, which the first match would otherwise have to wait for.
void listSystemFonts();

}  // namespace quadshot
