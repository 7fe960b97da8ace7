#include "core/text/canvas_text.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <glm/common.hpp>

namespace quadshot {
namespace {

/// This holds how much of each pixel one layer of the text covers.
class TextLayer {
public:
    explicit TextLayer(Size size) : size_(size), alpha_(size.area()) {}

    void add(const Coverage& coverage, int left, int top) {
        const PixelBox placed{coverage.box.x0 + left, coverage.box.y0 + top, coverage.box.x1 + left,
                              coverage.box.y1 + top};
        const PixelBox box = placed.intersect(PixelBox::of(size_));
        if (box.empty()) return;
        for (int y = box.y0; y < box.y1; ++y) {
            const std::uint8_t* from =
                coverage.alpha.data() + Size{placed.width(), y - placed.y0}.area() + (box.x0 - placed.x0);
            std::uint8_t* row = &at(box.x0, y);
            for (int x = 0; x < box.width(); ++x) row[x] = std::max(row[x], from[x]);
        }
    }

    /// A pixel that the rectangle covers in part gets that share.
    void fill(Vec2 min, Vec2 max) {
        min = glm::clamp(min, Vec2(0), size_.vector());
        max = glm::clamp(max, Vec2(0), size_.vector());
        for (int y = truncateToInt(min.y); static_cast<float>(y) < max.y; ++y) {
            for (int x = truncateToInt(min.x); static_cast<float>(x) < max.x; ++x) {
                const Vec2 share = glm::min(max, Vec2(x + 1, y + 1)) - glm::max(min, Vec2(x, y));
                at(x, y) = std::max(at(x, y), static_cast<std::uint8_t>(share.x * share.y * 255));
            }
        }
    }

    /// Three box filters stand for a Gaussian whose deviation is half of `amount`, as in a browser. Where their width
    /// is even, the first two lie off centre to opposite sides.
    void blur(float amount) {
        const int width = std::min(truncateToInt(amount * 0.94F + 0.5F), 129);
        if (width < 2) return;
        const int more = width / 2;
        const int less = (width - 1) / 2;
        std::vector<int> sums;
        for (const Reach reach : {Reach{more, less}, Reach{less, more}, Reach{more, more}}) {
            for (int y = 0; y < size_.height; ++y) smooth(&at(0, y), 1, size_.width, reach, sums);
            for (int x = 0; x < size_.width; ++x) smooth(&at(x, 0), size_.width, size_.height, reach, sums);
        }
    }

    void paintOver(Image& image, Color color) const {
        const auto pixels = image.pixels().begin();
        for (std::ptrdiff_t i = 0; i < std::ssize(alpha_); ++i) {
            const std::uint8_t alpha = alpha_[static_cast<std::size_t>(i)];
            if (alpha == 0) continue;
            Color& pixel = pixels[i];
            const int over = modulate(alpha, color.a);
            const int under = pixel.a * (255 - over) / 255;
            if (under == 0) {
                pixel = {color.r, color.g, color.b, static_cast<std::uint8_t>(over)};
                continue;
            }
            const auto mix = [&](int top, int bottom) {
                return static_cast<std::uint8_t>((top * over + bottom * under) / (over + under));
            };
            pixel = {mix(color.r, pixel.r), mix(color.g, pixel.g), mix(color.b, pixel.b),
                     static_cast<std::uint8_t>(over + under)};
        }
    }

private:
    struct Reach {
        int before;
        int after;
    };

    std::uint8_t& at(int x, int y) { return alpha_[Size{size_.width, y}.area() + static_cast<std::size_t>(x)]; }

    static void smooth(std::uint8_t* first, std::ptrdiff_t step, int length, Reach reach, std::vector<int>& sums) {
        sums.assign(1, 0);
        for (int i = 0; i < length; ++i) sums.push_back(sums.back() + first[i * step]);
        if (sums.back() == 0) return;
        const auto sumTo = [&](int end) { return sums[static_cast<std::size_t>(std::clamp(end, 0, length))]; };
        const int width = reach.before + 1 + reach.after;
        for (int i = 0; i < length; ++i)
            first[i * step] =
                static_cast<std::uint8_t>((sumTo(i + reach.after + 1) - sumTo(i - reach.before) + width / 2) / width);
    }

    Size size_;
    std::vector<std::uint8_t> alpha_;
};

TextLayer letterLayer(const CanvasText& text, Size size, float stroke, Vec2 shift) {
    TextLayer layer(size);
    const Vec2 reach(3 * text.fontSize + stroke);
    for (const auto& [line, start] : text.lines) {
        const Vec2 origin = Vec2(start.x, std::round(start.y)) + shift;
        for (const FontStack::PenGlyph& glyph : line.glyphs) {
            // A browser places glyphs to a quarter of a pixel, so few of them have to be rasterised.
            const Vec2 pen = glm::round((origin + glyph.at) * 4.F) / 4.F;
            if (glm::clamp(pen, -reach, size.vector() + reach) != pen) continue;
            const GlyphStyle style{.size = text.fontSize,
                                   .hinted = false,
                                   .stroke = stroke,
                                   .embolden = text.font.bold && !glyph.face->isBold(),
                                   .slant = text.font.italic && !glyph.face->isItalic(),
                                   .shift = glm::fract(pen)};
            layer.add(glyph.face->rasterizeOnce(glyph.index, style), truncateToInt(std::floor(pen.x)),
                      truncateToInt(std::floor(pen.y)));
        }
    }
    return layer;
}

void addUnderlines(TextLayer& layer, const CanvasText& text, Vec2 shift) {
    if (text.underline <= 0) return;
    for (const auto& [line, start] : text.lines) {
        const Vec2 corner = start + shift + Vec2(0, text.fontSize / 8);
        layer.fill(corner, corner + Vec2(line.width, text.underline));
    }
}

TextLayer shadowLayer(const CanvasText& text, const TextShadow& shadow, Size size, float stroke, bool ofUnderlines) {
    const Vec2 shift = shadow.offset * Vec2(1, -1);
    TextLayer layer = letterLayer(text, size, stroke, shift);
    if (ofUnderlines) addUnderlines(layer, text, shift);
    layer.blur(shadow.blur);
    return layer;
}

}  // namespace

Size canvasPixels(Vec2 size) {
    // A sum that is whole in the engine's doubles can fall just short in floats.
    size = glm::max(size + 0.001F, 1.F);
    return {truncateToInt(size.x), truncateToInt(size.y)};
}

std::string CanvasText::stepsToPaint(Size size) const {
    // A member that is added to the type stops this line from compiling.
    const auto& [stack, em, fill, stroke, cast, thickness, placed, strokeCasts] = *this;
    std::string steps;
    const auto add = [&](const auto&... values) { (fmt::format_to(std::back_inserter(steps), " {}", values), ...); };
    add("text", size.width, size.height, stack.bold, stack.italic, em, thickness, strokeCasts);
    add(fill.r, fill.g, fill.b, fill.a);
    if (stroke) add("outline", stroke->color.r, stroke->color.g, stroke->color.b, stroke->color.a, stroke->size);
    if (cast) add("shadow", cast->color.r, cast->color.g, cast->color.b, cast->color.a, cast->blur);
    if (cast) add(cast->offset.x, cast->offset.y);
    const FontFace* face = nullptr;
    for (const auto& [line, start] : placed) {
        add("line", line.width, start.x, start.y);
        for (const FontStack::PenGlyph& glyph : line.glyphs) {
            if (std::exchange(face, glyph.face) != glyph.face) add("font", face->file(), face->name());
            add(glyph.index, glyph.at.x, glyph.at.y);
        }
    }
    return steps;
}

Image CanvasText::paint(Size size) const {
    // Clear texels take the edge's colour, so that filtering leaves no dark fringe.
    const Color edge = outline ? outline->color : color;
    Image image(size, {edge.r, edge.g, edge.b, 0});
    const bool castsTwoShapes = outline && outlineCastsShadow;
    if (shadow) {
        const TextLayer layer =
            shadowLayer(*this, *shadow, size, castsTwoShapes ? outline->size : 0, outlineCastsShadow);
        layer.paintOver(image, shadow->color);
        // Creator 3 paints a text of several lines twice, and its shadow with it.
        if (!outlineCastsShadow && lines.size() > 1) layer.paintOver(image, shadow->color);
    }
    if (underline > 0) {
        TextLayer layer(size);
        addUnderlines(layer, *this, {});
        layer.paintOver(image, color);
    }
    // The letters of a single line cast their own shadow onto their outline.
    const auto paintOutline = [&] { letterLayer(*this, size, outline->size, {}).paintOver(image, outline->color); };
    if (outline && lines.size() == 1) paintOutline();
    if (shadow && castsTwoShapes) shadowLayer(*this, *shadow, size, 0, false).paintOver(image, shadow->color);
    if (outline && lines.size() > 1) paintOutline();
    letterLayer(*this, size, 0, {}).paintOver(image, color);
    return image;
}

}  // namespace quadshot
