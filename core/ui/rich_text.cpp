#include "core/ui/rich_text.h"

#include <unordered_map>

#include "core/base/text.h"
#include "core/text/canvas_wrap.h"
#include "core/text/characters.h"
#include "core/text/markup.h"
#include "core/text/wide_lines.h"
#include "core/ui/setters.h"

namespace quadshot::ui {
namespace {

/// A line of text has this share of the line height below it as room for descenders.
constexpr float descenderShare = 0.26F;

class RichTextLayout {
public:
    RichTextLayout(Document& document, NodeId id, const MeasureLabel& measure)
        : document_(document),
          rules_(document.engine->ui),
          id_(id),
          richText_(*document[id].find<RichText>()),
          markup_(std::exchange(richText_.label.text, "")),
          measure_(measure) {}

    void run() {
        Node& node = document_[id_];
        std::vector<NodeId> ownChildren = std::exchange(node.children, {});
        const auto isText = [&](NodeId child) { return document_[child].name == RichText::textPieceName; };
        auto reused = std::min<std::ptrdiff_t>(std::ranges::count_if(ownChildren, isText), rules_.richTextReusedPieces);
        std::erase_if(ownChildren, [&](NodeId child) { return document_.isSavedPiece(child); });

        for (const MarkupRun& run : parseMarkup(toUtf8(labelCharacters(markup_)), rules_)) {
            if (run.image) addImage(*run.image);
            addLines(toCodePoints(run.text), run.style);
        }
        placePieces();
        for (const NodeId piece : std::exchange(node.children, {})) {
            const bool isReused = reused > 0 && isText(piece);
            (isReused ? ownChildren : node.children).push_back(piece);
            reused -= isReused ? 1 : 0;
        }
        node.children.insert(node.children.end(), ownChildren.begin(), ownChildren.end());
    }

private:
    struct Line {
        std::vector<NodeId> pieces{};
        float width = 0;
    };

    float used() const { return lines_.back().width; }
    void endLine() { lines_.emplace_back(); }

    Label labelFor(std::u32string_view text, const MarkupStyle& style) const {
        Label label = richText_.label;
        label.text = toUtf8(text);
        label.align = Align::Start;
        label.fontSize = style.size.value_or(label.fontSize);
        label.bold = style.bold;
        label.italic = style.italic && !rules_.richTextSkewsItalic;
        if (style.underline) label.underline = richText_.underline > 0 ? richText_.underline : label.fontSize / 8;
        label.outline = style.outline;
        return label;
    }

    float widthOf(std::u32string_view text, const MarkupStyle& style) const {
        return measure_(labelFor(text, style)).x;
    }

    /// Its position is from the start and the bottom of its line, until all are placed.
    Node& addPiece(std::string_view name, Vec2 size) {
        Node& piece = document_[lines_.back().pieces.emplace_back(document_.spawnNode(id_, std::string(name)))];
        piece.anchor = Vec2(0);
        piece.size = size;
        piece.position.x = used();
        lines_.back().width += size.x;
        return piece;
    }

    void addTextPiece(std::u32string_view text, const MarkupStyle& style) {
        constexpr float italicSkew = 12;
        if (text.empty()) return;
        Label label = labelFor(text, style);
        Node& piece = addPiece(RichText::textPieceName, measure_(label));
        piece.color = style.color.value_or(richText_.color.value_or(document_[id_].color));
        // Where the colour is the node's, its alpha is the node's opacity, which the piece inherits.
        if (!rules_.richTextColorsHaveAlpha) piece.color.a = 255;
        piece.position.y = style.outline ? -style.outline->size : 0;
        if (style.italic && !label.italic) piece.skew.x = italicSkew;
        piece.components.emplace_back(std::move(label));
    }

    /// Says how much of the text goes on a line that has been started: whole words, spaces and CJK characters.
    std::size_t lengthThatFits(std::u32string_view text, const MarkupStyle& style) const {
        const auto standsAlone = [](char32_t code) { return isSpace(code) || isCjk(code); };
        std::size_t length = 0;
        for (float width = used(); length < text.size();) {
            std::size_t end = length + 1;
            while (end < text.size() && !standsAlone(text[length]) && !standsAlone(text[end])) ++end;
            width += widthOf(text.substr(length, end - length), style);
            if (width > richText_.maxWidth) break;
            length = end;
        }
        return length;
    }

    /// Gives what each character adds to the width of all that follows it, which is how the engine measures a line. Its
    /// neighbour gives the kerning, and the last letter keeps spaces off the end, where a bitmap font gives them no
    /// width.
    std::vector<float> advancesOf(std::u32string_view text, const MarkupStyle& style) const {
        std::unordered_map<std::u32string, float> known{{U"", 0.F}};
        const auto width = [&](const std::u32string& part) {
            const auto [entry, isNew] = known.try_emplace(part);
            if (isNew) entry->second = widthOf(part, style);
            return entry->second;
        };
        std::size_t end = text.size();
        while (end > 0 && isSpace(text[end - 1])) --end;
        std::vector<float> advances;
        for (std::size_t at = 0; at < text.size(); ++at) {
            std::u32string following(text.substr(at + 1, 1));
            if (at + 2 < end) following += text[end - 1];
            advances.push_back(width(text[at] + following) - width(following));
        }
        return advances;
    }

    void addText(std::u32string_view text, const MarkupStyle& style) {
        const float limit = richText_.maxWidth;
        if (text.empty()) return;
        // The engine does not end a line that is too wide already.
        if (used() > 0 && used() <= limit && used() + widthOf(text, style) > limit) {
            const std::size_t length = lengthThatFits(text, style);
            addTextPiece(text.substr(0, length), style);
            text.remove_prefix(length);
            endLine();
        }
        if (limit <= 0 || widthOf(text, style) <= limit) return addTextPiece(text, style);

        const std::vector<float> advances = advancesOf(text, style);
        const std::vector<std::u32string_view> wrapped =
            wrapCanvasText(text, advances, 1, limit, document_.engine->text);
        for (std::size_t i = 0; i < wrapped.size(); ++i) {
            if (i > 0) endLine();
            addTextPiece(wrapped[i], style);
        }
    }

    void addLines(std::u32string_view text, const MarkupStyle& style) {
        // The engine measures only a text that may be near the limit, going by its length.
        constexpr float nearLimit = 0.8F * widestTextTexture;
        const bool cuts =
            rules_.richTextCutsWideLines && static_cast<float>(text.size()) * richText_.label.fontSize > nearLimit;
        const auto width = [&](std::u32string_view part) { return widthOf(part, style); };
        bool isFirst = true;
        for (std::size_t start = 0; start <= text.size(); ++start) {
            const std::u32string_view line = text.substr(start, text.find(U'\n', start) - start);
            start += line.size();
            for (const std::u32string_view part :
                 cuts ? cutWideLine(line, richText_.maxWidth, document_.engine->text, width) : std::vector{line}) {
                if (!std::exchange(isFirst, false)) endLine();
                addText(part, style);
            }
        }
    }

    void addImage(const MarkupImage& image) {
        std::vector<Problem>& problems = document_[id_].problems;
        if (richText_.images.problem) problems.push_back(*richText_.images.problem);
        if (!richText_.images.asset) return;
        const auto found = richText_.images.asset->frames.find(image.name);
        if (found == richText_.images.asset->frames.end()) {
            problems.push_back({Warning::BrokenReference, "its image atlas has no frame " + inQuotes(image.name),
                                richText_.label.origin.of("text")});
            return;
        }
        Sprite sprite;
        sprite.origin = richText_.origin;
        sprite.frame = found->second;
        sprite.type = Sprite::Type::Sliced;
        sprite.sizeMode = Sprite::SizeMode::Custom;

        const float lineHeight = richText_.label.lineHeight;
        const Vec2 picture = sprite.frame.asset ? sprite.frame.asset->layout.rect.size() : Vec2(1);
        const float height = image.size.y > 0 ? image.size.y : lineHeight;
        const Vec2 size(image.size.x > 0 ? image.size.x : picture.x * height / picture.y, height);
        if (richText_.maxWidth > 0 && used() + size.x > richText_.maxWidth) endLine();

        Node& piece = addPiece(RichText::imagePieceName, size);
        const float share = static_cast<float>(image.align) / 2;
        piece.position += Vec3(image.offset + Vec2(0, (descenderShare / 2 + share) * lineHeight - share * height), 0);
        piece.components.emplace_back(std::move(sprite));
    }

    void placePieces() {
        Node& node = document_[id_];
        const float lineHeight = richText_.label.lineHeight;
        auto linesBelow = static_cast<float>(lines_.size());
        node.size = {richText_.maxWidth > 0 ? richText_.maxWidth : std::ranges::max(lines_, {}, &Line::width).width,
                     (linesBelow + descenderShare) * lineHeight};
        for (const Line& line : lines_) {
            --linesBelow;
            const Vec2 start = node.corner() + Vec2((node.size.x - line.width) * alignShare(richText_.label.align),
                                                    linesBelow * lineHeight);
            for (const NodeId piece : line.pieces) document_[piece].position += Vec3(start, 0);
        }
    }

    Document& document_;
    const EngineProfile::Ui& rules_;
    NodeId id_;
    /// This copy has no text, so that a copy of its label is small.
    RichText richText_;
    std::string markup_;
    const MeasureLabel& measure_;
    std::vector<Line> lines_{Line{}};
};

}  // namespace

void layOutRichText(Document& document, NodeId id, const MeasureLabel& measure) {
    RichTextLayout(document, id, measure).run();
}

std::span<const NodeId> passColorOn(Document& document, NodeId id) {
    const Node& node = document[id];
    const auto* richText = node.find<RichText>();
    if (richText == nullptr || !richText->passesColorOn) return {};
    for (const NodeId child : node.children) setColor(document, child, node.color);
    return node.children;
}

}  // namespace quadshot::ui
