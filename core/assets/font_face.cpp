#include "core/assets/font_face.h"

#include <algorithm>
#include <cmath>

#include <freetype/freetype.h>
#include <freetype/ftglyph.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <freetype/tttables.h>
#include <hb.h>

#include "core/base/limits.h"

namespace quadshot {
namespace {

/// FreeType counts in 64ths of a pixel.
FT_Pos toFixed(float pixels) {
    return truncateToInt(pixels * 64);
}

int wholePixels(FT_Pos fixed) {
    return static_cast<int>(fixed >> 6);
}

constexpr FT_Int32 ownHinting = FT_LOAD_NO_AUTOHINT | FT_LOAD_NO_BITMAP;

/// Owns a glyph that FreeType's functions replace in place.
struct OwnedGlyph {
    OwnedGlyph() = default;
    OwnedGlyph(const OwnedGlyph&) = delete;
    OwnedGlyph& operator=(const OwnedGlyph&) = delete;
    ~OwnedGlyph() { FT_Done_Glyph(glyph); }

    FT_Glyph glyph = nullptr;
};

// A browser makes up the bold and the italic that a font lacks, and these two give its shapes.

void embolden(FT_Outline& outline, float size) {
    const float largeness = std::clamp((size - 9) / (36 - 9), 0.F, 1.F);
    const FT_Pos extra = toFixed(size * ((1 - largeness) / 24 + largeness / 32));
    FT_Outline_Embolden(&outline, extra);
    FT_Outline_Translate(&outline, -extra / 2, -extra / 2);
}

void slant(FT_Outline& outline) {
    constexpr FT_Fixed one = 0x10000;
    const FT_Matrix shear{one, one / 4, 0, one};
    FT_Outline_Transform(&outline, &shear);
}

/// FreeType's stroker turns a counter that is narrower than the stroke inside out, and so leaves a hole where a browser
/// leaves none. This covers each pixel that is well within the stroke of the letter.
void closeFalseHoles(Coverage& stroked, const Coverage& letter, float stroke) {
    const PixelBox& box = stroked.box;
    const std::ptrdiff_t width = box.width() + 2;
    std::vector<float> distances(Size{box.width() + 2, box.height() + 2}.area(), stroke);
    const auto at = [&](int x, int y) { return distances.data() + (y - box.y0 + 1) * width + (x - box.x0 + 1); };
    // A chamfer transform is never below the true distance.
    const auto spread = [&](float* pixel, std::ptrdiff_t step) {
        const float* row = pixel - step * width;
        *pixel = std::min({*pixel, pixel[-step] + 1, *row + 1, row[-1] + 1.42F, row[1] + 1.42F});
    };
    for (int y = box.y0; y < box.y1; ++y) {
        for (int x = box.x0; x < box.x1; ++x) {
            if (letter.at(x, y) > 127) *at(x, y) = 0;
            spread(at(x, y), 1);
        }
    }
    auto alpha = stroked.alpha.rbegin();
    for (int y = box.y1 - 1; y >= box.y0; --y) {
        for (int x = box.x1 - 1; x >= box.x0; --x, ++alpha) {
            spread(at(x, y), -1);
            if (*at(x, y) <= stroke - 0.5F) *alpha = 255;
        }
    }
}

}  // namespace

bool isCombiningMark(char32_t code) {
    constexpr char32_t firstMark = 0x300;
    if (code < firstMark) return false;
    const hb_unicode_general_category_t kind = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return kind == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK || kind == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           kind == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

std::u32string composeAccents(std::u32string_view letter) {
    std::u32string composed;
    for (const char32_t code : letter) {
        hb_codepoint_t both = 0;
        if (!composed.empty() &&
            hb_unicode_compose(hb_unicode_funcs_get_default(), composed.back(), code, &both) != 0) {
            composed.back() = both;
        } else {
            composed += code;
        }
    }
    return composed;
}

FontFace::FontFace(Source source, int faceIndex) : source_(std::move(source)) {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    library_.reset(library, FT_Done_FreeType);

    FT_Face face = nullptr;
    const auto* bytes = reinterpret_cast<const FT_Byte*>(source_.bytes.data());
    if (FT_New_Memory_Face(library, bytes, std::ssize(source_.bytes), faceIndex, &face) == 0)
        face_.reset(face, FT_Done_Face);
    if (!face_ || !FT_IS_SCALABLE(face))
        throw InputError({source_.file}, "not a TrueType or OpenType font with outlines");
    if (face->charmap == nullptr) FT_Select_Charmap(face, FT_ENCODING_MS_SYMBOL);

    const std::shared_ptr<hb_blob_t> blob(
        hb_blob_create(source_.bytes.data(), static_cast<unsigned>(source_.bytes.size()), HB_MEMORY_MODE_READONLY,
                       nullptr, nullptr),
        hb_blob_destroy);
    const std::shared_ptr<hb_face_t> tables(hb_face_create(blob.get(), static_cast<unsigned>(faceIndex) & 0xFFFFU),
                                            hb_face_destroy);
    shaper_.reset(hb_font_create(tables.get()), hb_font_destroy);
}

std::string FontFace::name() const {
    const std::string family = face_->family_name != nullptr ? face_->family_name : "a font with no name";
    return face_->style_name != nullptr ? family + ' ' + face_->style_name : family;
}

double FontFace::version() const {
    constexpr double fixedPointOne = 0x10000;
    const auto* header = static_cast<const TT_Header*>(FT_Get_Sfnt_Table(face_.get(), FT_SFNT_HEAD));
    return header != nullptr ? static_cast<double>(header->Font_Revision) / fixedPointOne : 0;
}

bool FontFace::isBold() const {
    return (face_->style_flags & FT_STYLE_FLAG_BOLD) != 0;
}

bool FontFace::isItalic() const {
    return (face_->style_flags & FT_STYLE_FLAG_ITALIC) != 0;
}

unsigned FontFace::glyphIndex(char32_t code) const {
    // A symbol font keeps its first 256 characters in a private block, where browsers look for them.
    constexpr char32_t symbolBlock = 0xF000;
    const bool isSymbolFont = face_->charmap != nullptr && face_->charmap->encoding == FT_ENCODING_MS_SYMBOL;
    const unsigned glyph = FT_Get_Char_Index(face_.get(), code);
    return glyph == 0 && isSymbolFont && code <= 0xFF ? FT_Get_Char_Index(face_.get(), symbolBlock + code) : glyph;
}

void FontFace::setSize(float size) const {
    if (std::exchange(currentSize_, size) != size) FT_Set_Char_Size(face_.get(), toFixed(size), toFixed(size), 72, 72);
}

std::pair<int, int> FontFace::ascenderAndDescender(float size) const {
    setSize(size);
    return {wholePixels(face_->size->metrics.ascender), wholePixels(face_->size->metrics.descender)};
}

int FontFace::hintedAdvance(unsigned glyph, float size) const {
    setSize(size);
    return FT_Load_Glyph(face_.get(), glyph, ownHinting) == 0 ? wholePixels(face_->glyph->metrics.horiAdvance) : 0;
}

int FontFace::hintedKerning(unsigned first, unsigned second, float size) const {
    setSize(size);
    FT_Vector kerning{};
    FT_Get_Kerning(face_.get(), first, second, FT_KERNING_DEFAULT, &kerning);
    return wholePixels(kerning.x);
}

std::vector<FontFace::ShapedGlyph> FontFace::shape(std::u32string_view text, float size, bool rightToLeft) const {
    const std::unique_ptr<hb_buffer_t, void (*)(hb_buffer_t*)> buffer(hb_buffer_create(), hb_buffer_destroy);
    hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(text.data()),
                        static_cast<int>(text.size()), 0, -1);
    hb_buffer_set_language(buffer.get(), hb_language_from_string("en", -1));  // Without this, the locale would decide.
    hb_buffer_set_direction(buffer.get(), rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(shaper_.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    const float scale = size / static_cast<float>(hb_face_get_upem(hb_font_get_face(shaper_.get())));
    std::vector<ShapedGlyph> glyphs(count);
    for (unsigned i = 0; i < count; ++i) {
        glyphs[i] = {infos[i].codepoint, Vec2(places[i].x_offset, -places[i].y_offset) * scale,
                     static_cast<float>(places[i].x_advance) * scale, infos[i].cluster};
    }
    return glyphs;
}

Coverage FontFace::rasterize(unsigned glyph, const GlyphStyle& style) const {
    setSize(style.size);
    if (FT_Load_Glyph(face_.get(), glyph, style.hinted ? ownHinting : FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP) != 0)
        return {};
    if (style.slant) slant(face_->glyph->outline);
    if (style.embolden) embolden(face_->glyph->outline, style.size);
    FT_Outline_Translate(&face_->glyph->outline, toFixed(style.shift.x), -toFixed(style.shift.y));

    OwnedGlyph owned;
    if (FT_Get_Glyph(face_->glyph, &owned.glyph) != 0) return {};
    if (FT_Stroker stroker = nullptr; style.stroke > 0 && FT_Stroker_New(library_.get(), &stroker) == 0) {
        FT_Stroker_Set(stroker, toFixed(style.stroke), FT_STROKER_LINECAP_ROUND, FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph_StrokeBorder(&owned.glyph, stroker, 0, 1);
        FT_Stroker_Done(stroker);
    }
    FT_BBox bounds{};
    FT_Glyph_Get_CBox(owned.glyph, FT_GLYPH_BBOX_PIXELS, &bounds);
    limits::glyphPixels.check(
        static_cast<double>(bounds.xMax - bounds.xMin) * static_cast<double>(bounds.yMax - bounds.yMin), {file()});
    if (FT_Glyph_To_Bitmap(&owned.glyph, FT_RENDER_MODE_NORMAL, nullptr, 1) != 0) return {};

    const auto* drawn = reinterpret_cast<FT_BitmapGlyph>(owned.glyph);
    const FT_Bitmap& bitmap = drawn->bitmap;
    Coverage coverage{{drawn->left, -drawn->top, drawn->left + static_cast<int>(bitmap.width),
                       static_cast<int>(bitmap.rows) - drawn->top},
                      {}};
    for (std::ptrdiff_t row = 0; row < coverage.box.height(); ++row) {
        const unsigned char* first = bitmap.buffer + row * bitmap.pitch;
        coverage.alpha.insert(coverage.alpha.end(), first, first + bitmap.width);
    }
    if (!style.hinted && style.stroke >= 2) {
        GlyphStyle plain = style;
        plain.stroke = 0;
        closeFalseHoles(coverage, rasterize(glyph, plain), style.stroke);
    }
    return coverage;
}

const Coverage& FontFace::rasterizeOnce(unsigned glyph, const GlyphStyle& style) const {
    const std::tuple key(glyph, style.size, style.stroke, style.shift.x, style.shift.y, style.hinted, style.embolden,
                         style.slant);
    if (const auto known = rasterized_.find(key); known != rasterized_.end()) return known->second;
    constexpr std::size_t mostBytes = 16U << 20U;
    if (rasterizedBytes_ > mostBytes) {
        rasterized_.clear();
        rasterizedBytes_ = 0;
    }
    const Coverage& made = rasterized_.emplace(key, rasterize(glyph, style)).first->second;
    rasterizedBytes_ += sizeof(key) + sizeof(made) + made.alpha.size();
    return made;
}

}  // namespace quadshot
