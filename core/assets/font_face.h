#pragma once

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "core/base/geometry.h"
#include "core/base/source.h"

struct FT_LibraryRec_;  // NOLINT(bugprone-reserved-identifier)
struct FT_FaceRec_;     // NOLINT(bugprone-reserved-identifier)
struct hb_font_t;

namespace quadshot {

/// A rasterised glyph.
struct Coverage {
    /// From the pen on the baseline, y down.
    PixelBox box;
    std::vector<std::uint8_t> alpha;

    /// 0 outside the box.
    std::uint8_t at(int x, int y) const {
        if (!box.contains({x, y, x + 1, y + 1})) return 0;
        return alpha[Size{box.width(), y - box.y0}.area() + static_cast<std::size_t>(x - box.x0)];
    }
};

struct GlyphStyle {
    float size = 12;
    /// With the font's own hinting, on whole pixels.
    bool hinted = true;
    /// If above 0, the glyph grown by a round stroke of this radius.
    float stroke = 0;
    /// Imitations, for a family that lacks the real face.
    bool embolden = false;
    bool slant = false;
    /// The pen's fraction of a pixel, y down.
    Vec2 shift{};
};

/// Whether the character is an accent or the like, which belongs to the one before it.
bool isCombiningMark(char32_t code);
/// With each accent joined to its letter, where Unicode has one character for both.
std::u32string composeAccents(std::u32string_view letter);

/// A TrueType or OpenType font. Sizes are in pixels per em.
class FontFace {
public:
    struct ShapedGlyph {
        unsigned index = 0;
        Vec2 offset{};
        float advance = 0;
        /// The first of the characters that it stands for.
        std::size_t character = 0;
    };

    explicit FontFace(Source source, int faceIndex = 0);

    const std::string& file() const { return source_.file; }
    std::string_view bytes() const { return source_.bytes; }
    /// Its family and style, such as "Liberation Sans Bold".
    std::string name() const;
    double version() const;
    bool isBold() const;
    bool isItalic() const;
    /// 0 if the font lacks the character.
    unsigned glyphIndex(char32_t code) const;

    /// Whole pixels, as FreeType rounds them. The descender is negative.
    std::pair<int, int> ascenderAndDescender(float size) const;
    int hintedAdvance(unsigned glyph, float size) const;
    /// From the `kern` table alone, which is all that Cocos2d-x reads.
    int hintedKerning(unsigned first, unsigned second, float size) const;

    /// Full shaping with fractional advances, as in a browser. The glyphs come from left to right.
    std::vector<ShapedGlyph> shape(std::u32string_view text, float size, bool rightToLeft) const;

    Coverage rasterize(unsigned glyph, const GlyphStyle& style) const;
    /// The same, but remembered for later calls. The result is good until the next one.
    const Coverage& rasterizeOnce(unsigned glyph, const GlyphStyle& style) const;

private:
    void setSize(float size) const;

    Source source_;
    std::shared_ptr<FT_LibraryRec_> library_;
    std::shared_ptr<FT_FaceRec_> face_;
    std::shared_ptr<hb_font_t> shaper_;
    mutable float currentSize_ = 0;
    mutable std::map<std::tuple<unsigned, float, float, float, float, bool, bool, bool>, Coverage> rasterized_;
    mutable std::size_t rasterizedBytes_ = 0;
};

}  // namespace quadshot
