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

/// This is a rasterised glyph.
struct Coverage {
    /// The box is measured from the pen on the baseline, with y down.
    PixelBox box;
    std::vector<std::uint8_t> alpha;

    /// Gives 0 outside the box.
    std::uint8_t at(int x, int y) const {
        if (!box.contains({x, y, x + 1, y + 1})) return 0;
        return alpha[Size{box.width(), y - box.y0}.area() + static_cast<std::size_t>(x - box.x0)];
    }
};

struct GlyphStyle {
    float size = 12;
    /// The font's own hinting is used, on whole pixels.
    bool hinted = true;
    /// If this is above 0, the glyph is grown by a round stroke of this radius.
    float stroke = 0;
    /// These imitate a face that the family lacks.
    bool embolden = false;
    bool slant = false;
    /// This is the pen's fraction of a pixel, with y down.
    Vec2 shift{};
};

/// Tells whether the character is an accent or the like, which belongs to the one before it.
bool isCombiningMark(char32_t code);
/// Joins each accent to its letter, where Unicode has one character for both.
std::u32string composeAccents(std::u32string_view letter);

/// This is a TrueType or OpenType font. Sizes are in pixels per em.
class FontFace {
public:
    struct ShapedGlyph {
        unsigned index = 0;
        Vec2 offset{};
        float advance = 0;
        /// This is the first of the characters that the glyph stands for.
        std::size_t character = 0;
    };

    explicit FontFace(Source source, int faceIndex = 0);

    const std::string& file() const { return source_.file; }
    std::string_view bytes() const { return source_.bytes; }
    /// Gives the font's family and style, such as "Liberation Sans Bold".
    std::string name() const;
    double version() const;
    bool isBold() const;
    bool isItalic() const;
    /// Gives 0 if the font lacks the character.
    unsigned glyphIndex(char32_t code) const;

    /// Gives whole pixels, as FreeType rounds them. The descender is negative.
    std::pair<int, int> ascenderAndDescender(float size) const;
    int hintedAdvance(unsigned glyph, float size) const;
    /// Reads the `kern` table alone, which is all that Cocos2d-x reads.
    int hintedKerning(unsigned first, unsigned second, float size) const;

    /// Shapes the text in full with fractional advances, as a browser does. The glyphs come from left to right.
    std::vector<ShapedGlyph> shape(std::u32string_view text, float size, bool rightToLeft) const;

    Coverage rasterize(unsigned glyph, const GlyphStyle& style) const;
    /// Does the same, but remembers the glyph for later calls. The result is good until the next one.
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
