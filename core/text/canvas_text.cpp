#include "core/text/canvas_text.h"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <glm/common.hpp>

#include "core/text/bidi.h"

namespace quadshot {
namespace {

/// How much of each pixel one layer of the text covers.
class TextLayer {
public:
    explicit TextLayer(Size size) : size_(size), alpha_(size.area()) {}

    void add(const Coverage& coverage, int left, int top) {
        const PixelBox& box = coverage.box;
        cover({box.x0 + left, box.y0 + top, box.x1 + left, box.y1 + top},
              [&](int x, int y) { return coverage.at(x - left, y - top); });
    }

    void fill(const PixelBox& box) {
        cover(box, [](int /*x*/, int /*y*/) { return std::uint8_t{255}; });
    }

    /// Three box filters come close to the canvas's Gaussian, whose deviation is half of `amount`.
    void blur(float amount) {
        const int radius = std::min(truncateToInt(amount / 2 + 0.25F), 64);
        for (int pass = 0; pass < 3 && radius > 0; ++pass) {
            for (int y = 0; y < size_.height; ++y)
                smooth(
                    size_.width, radius, [&](int x) -> auto& { return at(x, y); });
            for (int x = 0; x < size_.width; ++x)
                smooth(
                    size_.height, radius, [&](int y) -> auto& { return at(x, y); });
        }
    }

    void paintOver(Image& image, Color color) const {
        for (std::size_t i = 0; i < alpha_.size(); ++i) {
            Color& pixel = image.pixels()[i];
            const int over = modulate(alpha_[i], color.a);
            if (over == 0) continue;
            const int under = pixel.a * (255 - over) / 255;
            const auto mix = [&](int top, int bottom) {
                return static_cast<std::uint8_t>((top * over + bottom * under) / (over + under));
            };
            pixel = {mix(color.r, pixel.r), mix(color.g, pixel.g), mix(color.b, pixel.b),
                     static_cast<std::uint8_t>(over + under)};
        }
    }

private:
    std::uint8_t& at(int x, int y) { return alpha_[Size{size_.width, y}.area() + static_cast<std::size_t>(x)]; }

    template <typename AlphaAt>
    void cover(PixelBox box, AlphaAt alphaAt) {
        box = box.intersect(PixelBox::of(size_));
        for (int y = box.y0; y < box.y1; ++y) {
            for (int x = box.x0; x < box.x1; ++x) at(x, y) = std::max(at(x, y), alphaAt(x, y));
        }
    }

    template <typename Cell>
    static void smooth(int length, int radius, Cell cell) {
        std::vector<int> sums{0};
        for (int i = 0; i < length; ++i) sums.push_back(sums.back() + cell(i));
        const auto sumTo = [&](int end) { return sums[static_cast<std::size_t>(std::clamp(end, 0, length))]; };
        for (int i = 0; i < length; ++i)
            cell(i) = static_cast<std::uint8_t>((sumTo(i + radius + 1) - sumTo(i - radius)) / (2 * radius + 1));
    }

    Size size_;
    std::vector<std::uint8_t> alpha_;
};

TextLayer rasterizeLayer(const CanvasText& text, Size size, float stroke, Vec2 shift) {
    TextLayer layer(size);
    const Vec2 reach(3 * text.fontSize + stroke);
    for (const auto& [line, start] : text.lines) {
        const Vec2 origin = Vec2(start.x, std::round(start.y)) + shift;
        for (const FontStack::PenGlyph& glyph : line.glyphs) {
            const Vec2 pen = origin + glyph.at;
            if (glm::clamp(pen, -reach, size.vector() + reach) != pen) continue;
            const GlyphStyle style{.size = text.fontSize,
                                   .hinted = false,
                                   .stroke = stroke,
                                   .embolden = text.font.bold && !glyph.face->isBold(),
                                   .slant = text.font.italic && !glyph.face->isItalic(),
                                   .shift = glm::fract(pen)};
            layer.add(glyph.face->rasterize(glyph.index, style), truncateToInt(std::floor(pen.x)),
                      truncateToInt(std::floor(pen.y)));
        }
        if (text.underline <= 0) continue;
        const Vec2 corner = origin + Vec2(0, text.fontSize / 8);
        layer.fill({truncateToInt(corner.x - stroke), truncateToInt(corner.y - stroke),
                    truncateToInt(corner.x + line.width + stroke), truncateToInt(corner.y + text.underline + stroke)});
    }
    return layer;
}

}  // namespace

const FontFace& FontStack::faceFor(char32_t code) const {
    for (const auto& face : faces) {
        if (face->glyphIndex(code) != 0) return *face;
    }
    return *faces.front();
}

FontStack::Line FontStack::shape(std::u32string_view text, float size) const {
    Line line;
    for (const auto& [run, rightToLeft] : visualRuns(text)) {
        std::vector<std::pair<const FontFace*, std::u32string_view>> pieces;
        for (std::u32string_view rest = run; !rest.empty(); rest.remove_prefix(pieces.back().second.size())) {
            const FontFace& face = faceFor(rest[0]);
            std::size_t length = 1;
            while (length < rest.size() && &faceFor(rest[length]) == &face) ++length;
            pieces.emplace_back(&face, rest.substr(0, length));
        }
        if (rightToLeft) std::ranges::reverse(pieces);
        for (const auto& [face, piece] : pieces) {
            for (const FontFace::ShapedGlyph& glyph : face->shape(piece, size, rightToLeft)) {
                line.glyphs.push_back({face, glyph.index, glyph.offset + Vec2(line.width, 0)});
                line.width += glyph.advance;
            }
        }
    }
    return line;
}

std::vector<float> FontStack::advances(std::u32string_view text) const {
    std::unordered_map<char32_t, float> known;
    std::vector<float> widths;
    widths.reserve(text.size());
    for (const char32_t code : text) {
        const auto [entry, isNew] = known.try_emplace(code);
        if (isNew) entry->second = shape({&code, 1}, 1).width;
        widths.push_back(entry->second);
    }
    return widths;
}

Image CanvasText::paint(Size size) const {
    // Clear texels take the edge's colour, so that filtering leaves no dark fringe.
    const Color edge = outline ? outline->color : color;
    Image image(size, {edge.r, edge.g, edge.b, 0});
    const float stroke = outline ? outline->size : 0;
    if (shadow) {
        TextLayer layer = rasterizeLayer(*this, size, stroke, shadow->offset * Vec2(1, -1));
        layer.blur(shadow->blur);
        layer.paintOver(image, shadow->color);
    }
    if (outline) rasterizeLayer(*this, size, stroke, {}).paintOver(image, outline->color);
    rasterizeLayer(*this, size, 0, {}).paintOver(image, color);
    return image;
}

}  // namespace quadshot
