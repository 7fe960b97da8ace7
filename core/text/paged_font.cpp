#include "core/text/paged_font.h"

#include "core/base/limits.h"
#include "core/text/characters.h"

namespace quadshot {

PagedFont PagedFont::ofCharMap(const CharMap& map, const Texture& page, const SourceLocation& namedAt) {
    const Vec2 cell = map.cell.vector();
    const PixelBox area = map.area.empty() ? PixelBox::of(page.size) : map.area;
    const int columns = area.width() / map.cell.width;
    const std::int64_t cells = std::int64_t{columns} * (area.height() / map.cell.height);
    limits::glyphs.check(cells, namedAt);

    auto font = std::make_shared<BitmapFont>();
    font->size = map.size;
    font->lineHeight = cell.y;
    for (int i = 0; i < cells; ++i) {
        const Vec2 origin = Vec2(area.x0, area.y0) + Vec2(i % columns, i / columns) * cell;
        font->glyphs[map.first + static_cast<char32_t>(i)] = {{origin.x, origin.y, cell.x, cell.y}, {}, cell.x};
    }
    return {map, font, {&page}};
}

std::string PagedFont::name() const {
    const Path* file = std::get_if<Path>(&source);
    return file != nullptr ? file->filename().string() : pages[0]->name;
}

void PagedFont::warnOfMissingGlyphs(std::u32string_view text,
                                    const std::function<void(Warning, const std::string&)>& warn) const {
    for (const char32_t code : text) {
        if (code != '\n' && metrics->find(code) == nullptr)
            warn(Warning::MissingGlyph, missingGlyphMessage(code, name()));
    }
}

}  // namespace quadshot
