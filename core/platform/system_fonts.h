#pragma once

#include <memory>
#include <optional>
#include <string>

namespace quadshot {

struct FontRequest {
    std::string family;
    bool bold = false;
    bool italic = false;
    /// If not 0, a character that the font has to have.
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

/// For CSS's generic families, the font that has the metrics of a browser's usual choice. Null for any other.
const char* fontForGeneric(const std::string& family);

/// The installed fonts, or in the npm package its own. They are first looked at on first use.
class SystemFonts {
public:
    /// The nearest font, or nothing if none is installed or none has the character.
    std::optional<SystemFont> match(const FontRequest& request);

private:
    struct Catalog;
    std::shared_ptr<Catalog> catalog_;
};

}  // namespace quadshot
