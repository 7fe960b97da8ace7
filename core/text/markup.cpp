#include "core/text/markup.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <utility>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// The engine replaces one entity after another, so "&amp;quot;" is decoded twice and "&amp;lt;" once.
std::string decodeEntities(std::string_view text, const EngineProfile::Ui& rules) {
    constexpr auto entities = std::to_array<std::pair<std::string_view, char>>(
        {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}, {"&nbsp;", ' '}});
    std::string plain(text);
    for (const auto& [entity, character] : entities) {
        if (character == ' ' && !rules.richTextReadsNbsp) continue;
        const std::string encoded = std::exchange(plain, "");
        std::size_t done = 0;
        for (std::size_t at = encoded.find(entity); at != std::string::npos; at = encoded.find(entity, done)) {
            plain.append(encoded, done, at - done).push_back(character);
            done = at + entity.size();
        }
        plain.append(encoded, done);
    }
    return plain;
}

std::optional<Color> namedColor(std::string_view name, const EngineProfile::Ui& rules) {
    constexpr auto named = std::to_array<std::pair<std::string_view, Color>>({{"white", white},
                                                                              {"black", black},
                                                                              {"transparent", transparent},
                                                                              {"gray", {127, 127, 127}},
                                                                              {"red", {255, 0, 0}},
                                                                              {"green", {0, 255, 0}},
                                                                              {"blue", {0, 0, 255}},
                                                                              {"cyan", {0, 255, 255}},
                                                                              {"magenta", {255, 0, 255}}});
    for (const auto& [known, color] : named) {
        if (name == known) return color;
    }
    if (name == "yellow") return rules.richTextColorsHaveAlpha ? Color{255, 255, 0} : Color{255, 235, 4};
    if (name == "orange" && !rules.richTextColorsHaveAlpha) return Color{255, 127, 0};
    return std::nullopt;
}

/// Each channel has two digits. One that is missing or wrong is 0, but an alpha of 0 is opaque.
Color colorOfPairs(std::string_view digits) {
    const auto channel = [&](std::size_t index) {
        const std::string_view pair = digits.substr(std::min(2 * index, digits.size()), 2);
        std::uint8_t value = 0;
        std::from_chars(pair.data(), pair.data() + pair.size(), value, 16);
        return value;
    };
    return {channel(0), channel(1), channel(2), channel(3) != 0 ? channel(3) : std::uint8_t{255}};
}

/// Digits in none of the forms of CSS are a number, whose last eight digits are RRGGBBAA. A wrong digit gives 0.
Color colorOfNumber(std::string_view digits) {
    if (const std::optional<Color> color = parseHexColor("#" + std::string(digits))) return *color;
    const std::string padded = "00000000" + std::string(digits);
    if (padded.find_first_not_of("0123456789abcdef") != std::string::npos) return transparent;
    return parseHexColor("#" + padded.substr(digits.size())).value_or(transparent);
}

Color markupColor(std::string_view written, const EngineProfile::Ui& rules) {
    const std::string name = lowerCase(written);
    if (const std::optional<Color> color = namedColor(name, rules)) return *color;
    const std::string_view digits = std::string_view(name).substr(name.starts_with('#') ? 1 : 0);
    return rules.richTextColorsHaveAlpha ? colorOfNumber(digits) : colorOfPairs(digits);
}

/// Gives all that follows `name=` in the tag. It is empty if the tag has no such attribute.
std::string_view textAfter(std::string_view tag, std::string_view name) {
    for (std::size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
        const std::string_view rest = trimmed(tag.substr(at + name.size()));
        if (rest.starts_with('=') && (at == 0 || std::isalnum(static_cast<unsigned char>(tag[at - 1])) == 0))
            return trimmed(rest.substr(1));
    }
    return {};
}

bool isQuoted(std::string_view value) {
    return value.starts_with('\'') || value.starts_with('"');
}

/// Gives the value of `name=value`. The engine leaves any quotes on it.
std::string_view attributeOf(std::string_view tag, std::string_view name) {
    const std::string_view rest = textAfter(tag, name);
    return rest.substr(0, rest.find_first_of(" /"));
}

/// Does the same for the attributes that may stand in quotes.
std::string_view unquotedAttributeOf(std::string_view tag, std::string_view name) {
    const std::string_view rest = textAfter(tag, name);
    return isQuoted(rest) ? rest.substr(1, rest.find(rest[0], 1) - 1) : attributeOf(tag, name);
}

/// Gives the whole number at the start, as JavaScript's parseInt reads it.
std::optional<float> leadingNumber(std::string_view text) {
    const std::optional<int> number = parseInteger(text.substr(0, text.find_first_not_of("-0123456789")));
    return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

MarkupImage readImage(std::string_view tag) {
    MarkupImage image{.name = std::string(unquotedAttributeOf(tag, "src")),
                      .size = {leadingNumber(attributeOf(tag, "width")).value_or(0),
                               leadingNumber(attributeOf(tag, "height")).value_or(0)}};
    const std::string align = lowerCase(unquotedAttributeOf(tag, "align"));
    if (align == "top") image.align = MarkupImage::Align::Top;
    if (align == "center") image.align = MarkupImage::Align::Center;
    const std::vector<std::string_view> offset = split(attributeOf(tag, "offset"), ',');
    image.offset = {offset.size() == 2 ? leadingNumber(offset[0]).value_or(0) : 0,
                    leadingNumber(offset.back()).value_or(0)};
    return image;
}

MarkupStyle withTag(MarkupStyle style, std::string_view tag, const EngineProfile::Ui& rules) {
    if (tag.starts_with("color")) {
        if (const std::string_view color = attributeOf(tag, "color"); !color.empty())
            style.color = markupColor(color, rules);
    } else if (tag.starts_with("size")) {
        if (const std::optional<float> size = leadingNumber(attributeOf(tag, "size")); size > 0.F) style.size = size;
    } else if (tag.starts_with("outline")) {
        const std::string_view color = attributeOf(tag, "color");
        style.outline = {color.empty() ? white : markupColor(color, rules),
                         leadingNumber(attributeOf(tag, "width")).value_or(1)};
    } else {
        // The engine looks at the first letter only, so <br> is bold.
        style.bold = style.bold || tag.starts_with('b');
        style.italic = style.italic || tag.starts_with('i');
        style.underline = style.underline || tag.starts_with('u');
    }
    return style;
}

/// Tells whether the tag has a slash of its own, and starts with these words.
bool isEmptyElement(std::string_view tag, std::string_view name, std::string_view next) {
    return tag.starts_with(name) && trimmed(tag.substr(name.size())).starts_with(next) &&
           tag.find('/') != std::string_view::npos;
}

/// Finds the next tag's brackets. A tag runs from the last < before a > to that >, and a > that has no < is text.
/// Before the first tag, such a > makes all the rest text.
std::pair<std::size_t, std::size_t> findTag(std::string_view markup, bool isFirst) {
    const std::size_t close = markup.find('>');
    if (close == std::string_view::npos) return {close, close};
    if (const std::size_t open = markup.rfind('<', close); open != std::string_view::npos || isFirst)
        return {open, close};
    const std::size_t open = markup.find('<', close);
    return {open, markup.find('>', open)};
}

}  // namespace

std::vector<MarkupRun> parseMarkup(std::string_view markup, const EngineProfile::Ui& rules) {
    std::vector<MarkupRun> runs;
    std::vector<MarkupStyle> styles(1);
    const auto addText = [&](std::string_view text) {
        if (!text.empty()) runs.push_back({decodeEntities(text, rules), styles.back()});
    };
    const auto popStyle = [&] {
        if (styles.size() > 1) styles.pop_back();
    };

    for (bool isFirst = true;; isFirst = false) {
        const auto [open, close] = findTag(markup, isFirst);
        if (open == std::string_view::npos || close == std::string_view::npos) break;
        const std::string_view tag = trimmed(markup.substr(open + 1, close - open - 1));
        const bool closes = markup[open + 1] == '/';
        addText(markup.substr(0, close == open + 1 ? close + 1 : open));
        markup.remove_prefix(close + 1);

        if (closes) {
            popStyle();
        } else if (isEmptyElement(tag, "br", "/")) {
            runs.push_back({"\n"});
        } else if (isEmptyElement(tag, "img", "src")) {
            if (isQuoted(textAfter(tag, "src"))) runs.push_back({.image = readImage(tag)});
            // In the engine an image opens a level of style, so the next closing tag ends only that.
            styles.push_back(styles.back());
        } else {
            styles.push_back(withTag(styles.back(), tag, rules));
        }
    }
    // HtmlTextParser.parse pops once more before the text that follows the last tag.
    popStyle();
    addText(markup);
    return runs;
}

}  // namespace quadshot
