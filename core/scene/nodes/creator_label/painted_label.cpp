#include "core/scene/nodes/creator_label/painted_label.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include <fmt/core.h>
#include <glm/common.hpp>

#include "core/base/portable_math.h"
#include "core/base/text.h"
#include "core/text/canvas_wrap.h"
#include "core/text/characters.h"
#include "core/text/text_textures.h"

namespace quadshot {
namespace {

/// An outline, a shadow and a slant take this room around the text, in the node's units.
struct CanvasPadding {
    explicit CanvasPadding(const CreatorLabelProps& props) {
        const float stroke = props.outlineWidth();
        const Vec2 slant(props.faces.italic ? props.fontSize * math::tan(toRadians(12)) : 0, 0);
        const Vec2 shift = props.shadow ? props.shadow->offset * Vec2(1, -1) : Vec2(0);
        const float blur = props.shadow ? props.shadow->blur : 0;
        topLeft = stroke + glm::max(blur - shift, 0.F);
        total = topLeft + stroke + glm::max(blur + shift, 0.F) + slant;
        inNode = 2 * stroke + slant;
    }

    Vec2 topLeft;
    Vec2 total;
    /// A shadow does not make the node larger.
    Vec2 inNode;
};

/// Finds the font size, the lines and the canvas of a label.
class TextFitter {
public:
    TextFitter(const CreatorLabelProps& props, Vec2 box, const EngineProfile::Text& rules)
        : props_(props), box_(box), rules_(rules), padding_(props), text_(labelCharacters(props.text)) {
        if (props.wrapLimit(box) > 0 || props.overflow == CreatorLabelProps::Overflow::Shrink)
            advances_ = props.faces.advances(text_);
    }

    FittedText fit() const {
        FittedText fitted = fitAt(props_.fontScale(), box_);
        // The engine gives up scale, in three tries, to bring a canvas within its limit.
        constexpr int tries = 3;
        const auto largest = static_cast<float>(rules_.largestCanvas);
        for (int tried = 0; tried <= tries && fitted.scale > 1; ++tried) {
            const float side = std::max(fitted.canvas.x, fitted.canvas.y);
            if (side <= largest + 0.01F) break;
            fitted = fitAt(tried < tries ? std::max(fitted.scale * largest / side, 1.F) : 1, fitted.canvas);
        }
        constexpr std::size_t shownCharacters = 16;
        fitted.name = "text " + inQuotes(toUtf8(text_.substr(0, shownCharacters)));
        return fitted;
    }

private:
    float lineHeightAt(float fontSize) const {
        if (props_.lineHeight <= 0) return rules_.roundsLineHeightDown ? std::floor(fontSize) : fontSize;
        const float height = props_.lineHeight * fontSize / props_.fontSize;
        return rules_.roundsLineHeightDown ? std::floor(height) : height;
    }

    std::vector<std::u32string_view> linesAt(float fontSize, float scale) const {
        return wrapCanvasText(text_, advances_, fontSize, props_.wrapLimit(box_) * scale, rules_);
    }

    float heightAt(float fontSize, float scale) const {
        return static_cast<float>(linesAt(fontSize, scale).size()) * lineHeightAt(fontSize);
    }

    /// `room` is what a text that does not wrap must fit.
    float shrunkSize(float scale, Vec2 room) const {
        const float full = props_.fontSize * scale;
        // The engine's search starts one size too high, and leaves no room for an outline or a shadow.
        if (props_.wraps)
            return sizeThatFits(full + 1, [&](float size) { return heightAt(size, scale) <= box_.y * scale; });
        float widest = 0;
        float width = 0;
        for (std::size_t i = 0; i < text_.size(); ++i) {
            width = text_[i] == '\n' ? 0 : width + advances_[i] * full;
            widest = std::max(widest, width);
        }
        const Vec2 share =
            (room - Vec2(padding_.total.x, 0)) * scale / glm::max(Vec2(widest, heightAt(full, scale)), 0.001F);
        return std::max(std::floor(full * std::min({1.F, share.x, share.y}) + 0.0001F), 1.F);
    }

    FittedText fitAt(float scale, Vec2 room) const {
        const float fontSize =
            props_.overflow == CreatorLabelProps::Overflow::Shrink ? shrunkSize(scale, room) : props_.fontSize * scale;
        FittedText fitted{fontSize, lineHeightAt(fontSize), scale};
        const std::vector<std::u32string_view> lines = linesAt(fontSize, scale);
        Vec2 extent(0, (static_cast<float>(lines.size()) + descenderRoom) * fitted.lineHeight);
        for (const std::u32string_view line : lines) {
            fitted.lines.emplace_back(line);
            extent.x = std::max(extent.x, fitted.shaped.emplace_back(props_.faces.shape(line, fontSize)).width);
        }
        fitted.cutWord = toUtf8(firstCutWord(text_, lines));
        fitted.canvas = props_.sizeFor(box_ * scale, extent + padding_.total * scale);
        fitted.needed = extent / scale + padding_.inNode;
        return fitted;
    }

    const CreatorLabelProps& props_;
    Vec2 box_;
    const EngineProfile::Text& rules_;
    CanvasPadding padding_;
    std::u32string text_;
    std::vector<float> advances_;
};

/// Gives the start of each line's baseline. The engine scales the padding in the canvas's size, but not here.
std::vector<Vec2> placeLines(const CreatorLabelProps& props, const FittedText& text, Vec2 canvas) {
    const CanvasPadding padding(props);
    const Vec2 inner = canvas - padding.total;
    const float spare = inner.y - static_cast<float>(text.lines.size() - 1) * text.lineHeight - text.fontSize;
    float baseline = baselineDrop * text.fontSize + spare * alignShare(props.verticalAlign);
    if (props.verticalAlign == Align::End) baseline -= descenderRoom / 2 * text.fontSize;
    std::vector<Vec2> starts;
    starts.reserve(text.shaped.size());
    for (const FontStack::Line& line : text.shaped) {
        starts.push_back(padding.topLeft + Vec2((inner.x - line.width) * alignShare(props.align), baseline));
        baseline += text.lineHeight;
    }
    return starts;
}

Texture canvasTexture(const CreatorLabelProps& props, const std::shared_ptr<const FittedText>& text,
                      const EngineProfile& engine) {
    const Vec2 canvas = glm::min(text->canvas, static_cast<float>(engine.text.largestCanvas));
    const Size size = canvasPixels(canvas);
    const bool premultiplied = engine.sourceOnePremultiplies && props.blend && props.blend->source == BlendFactor::One;
    const float scale = text->scale;
    CanvasText style{props.faces,
                     text->fontSize,
                     props.textColor,
                     props.outline,
                     props.shadow,
                     props.underline * scale,
                     {},
                     engine.text.outlineCastsShadow || props.outlineCastsShadow};
    if (style.outline) style.outline->size *= scale;
    if (style.shadow) style.shadow = {style.shadow->color, style.shadow->offset * scale, style.shadow->blur * scale};
    auto layOut = [style = std::move(style), text, starts = placeLines(props, *text, canvas)] {
        CanvasText withLines = style;
        for (std::size_t i = 0; i < starts.size(); ++i) withLines.lines.emplace_back(text->shaped[i], starts[i]);
        return withLines;
    };
    const auto shared = std::make_shared<const decltype(layOut)>(std::move(layOut));
    const auto paint = [shared, size, premultiplied] {
        Image image = (*shared)().paint(size);
        if (premultiplied) image.premultiply();
        return image;
    };
    const auto recipe = [shared, size, premultiplied] {
        return Bitmap::Recipe{(*shared)().stepsToPaint(size) + (premultiplied ? ", premultiply" : "")};
    };
    Texture texture{text->name, size, std::make_shared<Bitmap>(paint, recipe), Texture::Origin::Text, premultiplied};
    texture.packable = props.cache == CreatorLabelProps::Cache::Bitmap && !premultiplied;
    return texture;
}

/// Finds where a canvas that keeps its own size lies in its node. With a shadow, it reaches out on the shadow's side.
Rect unstretchedQuad(const CreatorLabelProps& props, Vec2 node, Vec2 canvas) {
    const Vec2 extra = canvas - node;
    const auto reach = [](float more, float offset) {
        return -offset > more / 2 ? more : std::max(more / 2 - offset, 0.F);
    };
    if (!props.shadow) return {0, 0, canvas.x, canvas.y};
    return {-reach(extra.x, props.shadow->offset.x), -reach(extra.y, props.shadow->offset.y), canvas.x, canvas.y};
}

void warnOfWhatPlayersLose(const FittedText& text, const GeometryContext& context) {
    const EngineProfile::Text& rules = context.engine.text;
    if (!text.cutWord.empty())
        context.warn(Warning::WordCut,
                     fmt::format("the engine ends a line inside the word {}", inQuotes(text.cutWord)));
    if (const Size size = canvasPixels(text.canvas); std::max(size.width, size.height) > rules.largestCanvas) {
        context.warn(
            Warning::LabelTooLarge,
            fmt::format("the label needs {} x {} pixels, and the engine paints at most {} each way{}; split it",
                        size.width, size.height, rules.largestCanvas,
                        rules.stretchesCanvas ? " and stretches those over the node" : ""));
    }
}

}  // namespace

FittedText fitPaintedText(const CreatorLabelProps& props, Vec2 box, const EngineProfile::Text& rules) {
    return TextFitter(props, box, rules).fit();
}

Geometry paintedLabelGeometry(const CreatorLabelProps& props, Vec2 box, const GeometryContext& context, TextFit& fit) {
    const auto text = fitOnce(props, box, [&] { return fitPaintedText(props, box, context.engine.text); });
    const Vec2 size = glm::max(props.sizeFor(box, text->needed), 0.F);
    const float height = static_cast<float>(text->lines.size() - 1) * text->lineHeight + text->fontSize;
    fit = {size, {text->needed.x, height / text->scale}, text->lines.size(), text->fontSize / text->scale};
    // Cocos2d-x leaves its system text to the platform, whose rules these are not.
    if (!props.isSystemText) warnOfWhatPlayersLose(*text, context);

    const Texture& texture = context.textTextures.add(canvasTexture(props, text, context.engine));
    const Vec2 texels = texture.size.vector();
    GeometryPart part = context.texturedPart(CommandKind::Quads, texture, props.blend, props.shader);
    part.addQuad(context.engine.text.stretchesCanvas ? Rect{0, 0, size.x, size.y}
                                                     : unstretchedQuad(props, size, texels / text->scale),
                 {0, 0, texels.x, texels.y});
    return {{std::move(part)}, size, props.isSystemText};
}

}  // namespace quadshot
