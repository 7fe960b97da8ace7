#include "core/assets/binary_bitmap_font.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string_view>

#include <fmt/core.h>

namespace quadshot {
namespace {

enum class FontBlock : std::uint8_t { Info = 1, Common, Pages, Chars, Kernings };

/// Takes little-endian numbers from the front of a part of the file.
class FontBytes {
public:
    FontBytes(const Source& source, std::string_view part) : source_(source), rest_(part) {}

    bool atEnd() const { return rest_.empty(); }
    [[noreturn]] void fail(std::string_view cause) const {
        throw InputError({source_.file}, fmt::format("the binary BMFont is damaged at byte {}: {}",
                                                     rest_.data() - source_.bytes.data(), cause));
    }

    std::string_view take(std::size_t count) {
        if (count > rest_.size()) fail(fmt::format("it needs {} more, but has {}", count, rest_.size()));
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(count);
        return taken;
    }
    template <typename Integer>
    Integer integer() {
        std::uint32_t value = 0;
        unsigned shift = 0;
        for (const char byte : take(sizeof(Integer))) {
            value |= std::uint32_t{static_cast<unsigned char>(byte)} << shift;
            shift += 8;
        }
        return static_cast<Integer>(value);
    }
    template <typename Integer>
    Vec2 pair() {
        const float x = integer<Integer>();
        const float y = integer<Integer>();
        return {x, y};
    }
    /// Up to a NUL or the end.
    std::string_view text() {
        const std::string_view taken = take(std::min(rest_.find('\0'), rest_.size()));
        if (!atEnd()) take(1);
        return taken;
    }

private:
    const Source& source_;
    std::string_view rest_;
};

void readFontPages(FontBytes& block, BitmapFont& font) {
    constexpr std::size_t maxPages = 256;  // a glyph's page is one byte
    while (!block.atEnd()) {
        const std::string_view name = block.text();
        if (name.empty()) continue;  // names are padded to one length
        if (font.pages.size() == maxPages) block.fail(fmt::format("it has more than {} pages", maxPages));
        font.pages.emplace_back(name);
    }
}

void readFontChars(FontBytes& block, BitmapFont& font) {
    while (!block.atEnd()) {
        Glyph& glyph = font.glyphs[block.integer<char32_t>()];
        const Vec2 origin = block.pair<std::uint16_t>();
        const Vec2 size = block.pair<std::uint16_t>();
        glyph.rect = {origin.x, origin.y, size.x, size.y};
        glyph.offset = block.pair<std::int16_t>();
        glyph.advance = block.integer<std::int16_t>();
        glyph.page = block.integer<std::uint8_t>();
        block.take(1);  // the channel
    }
}

void readFontKernings(FontBytes& block, BitmapFont& font) {
    while (!block.atEnd()) {
        const auto first = block.integer<char32_t>();
        const auto second = block.integer<char32_t>();
        font.kernings[{first, second}] = block.integer<std::int16_t>();
    }
}

}  // namespace

BitmapFont readBinaryBitmapFont(const Source& source) {
    FontBytes file(source, source.bytes);
    file.take(3);
    const int version = file.integer<std::uint8_t>();
    if (version != 3) {
        throw InputError(
            {source.file},
            fmt::format("only version 3 of the binary BMFont is read, as in the engine; this is version {}", version));
    }
    BitmapFont font;
    while (!file.atEnd()) {
        const auto kind = static_cast<FontBlock>(file.integer<std::uint8_t>());
        const auto length = file.integer<std::uint32_t>();
        FontBytes block(source, file.take(length));
        switch (kind) {
            case FontBlock::Info: font.size = std::abs(static_cast<float>(block.integer<std::int16_t>())); break;
            case FontBlock::Common: font.lineHeight = block.integer<std::uint16_t>(); break;
            case FontBlock::Pages: readFontPages(block, font); break;
            case FontBlock::Chars: readFontChars(block, font); break;
            case FontBlock::Kernings: readFontKernings(block, font); break;
            default: break;  // the engine passes over other blocks too
        }
    }
    return font;
}

}  // namespace quadshot
