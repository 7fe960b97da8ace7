#include "core/text/markup.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "core/base/text.h"

namespace quadshot {
namespace {

std::string decodeEntities(std::string_view text) {
    constexpr auto entities = std::to_array<std::pair<std::string_view, char>>(
        {{"&lt;", '<'}, {"&gt;", '>'}, {"&amp;", '&'}, {"&quot;", '"'}, {"&apos;", '\''}, {"&nbsp;", ' '}});
    std::string plain;
    while (!text.empty()) {
        const auto entity =
            std::ranges::find_if(entities, [&](const auto& known) { return text.starts_with(known.first); });
        plain += entity != entities.end() ? entity->second : text[0];
        text.remove_prefix(entity != entities.end() ? entity->first.size() : 1);
    }
    return plain;
}

Color markupColor(std::string_view written) {
    constexpr auto named = std::to_array<std::pair<std::string_view, Color>>({{"white", white},
                                                                              {"black", black},
                                                                              {"transparent", transparent},
                                                                              {"gray", {127, 127, 127}},
                                                                              {"red", {255, 0, 0}},
                                                                              {"green", {0, 255, 0}},
                                                                              {"blue", {0, 0, 255}},
                                                                              {"cyan", {0, 255, 255}},
                                                                              {"magenta", {255, 0, 255}},
                                                                              {"yellow", {255, 235, 4}},
                                                                              {"orange", {255, 127, 0}}});
    const std::string name = lowerCase(written);
    for (const auto& [known, color] : named) {
        if (name == known) return color;
    }
    // Two digits to a channel, and those that are missing or wrong are 0.
    const std::string_view digits = written.substr(written.starts_with('#') ? 1 : 0);
    const auto channel = [&](std::size_t index) {
        std::string pair(digits.substr(std::min(2 * index, digits.size()), 2));
        pair.insert(0, 2 - pair.size(), '0');
        return parseHexColor("#" + pair + "0000").value_or(black).r;
    };
    return {channel(0), channel(1), channel(2)};
}

/// The value of `name=value`, which may stand in quotes. Empty if the tag has none.
std::string_view attributeOf(std::string_view tag, std::string_view name) {
    for (std::size_t at = tag.find(name); at != std::string_view::npos; at = tag.find(name, at + 1)) {
        std::string_view rest = trimmed(tag.substr(at + name.size()));
        if (!rest.starts_with('=') || (at > 0 && std::isalnum(static_cast<unsigned char>(tag[at - 1])) != 0)) continue;
        rest = trimmed(rest.substr(1));
        if (rest.starts_with('\'') || rest.starts_with('"')) return rest.substr(1, rest.find(rest[0], 1) - 1);
        return rest.substr(0, rest.find_first_of(" /"));
    }
    return {};
}

/// The whole number at the start, as JavaScript's parseInt reads it.
std::optional<float> leadingNumber(std::string_view text) {
    const std::optional<int> number = parseInteger(text.substr(0, text.find_first_not_of("-0123456789")));
    return number ? std::optional(static_cast<float>(*number)) : std::nullopt;
}

MarkupImage readImage(std::string_view tag) {
    MarkupImage image{.name = std::string(attributeOf(tag, "src")),
                      .size = {leadingNumber(attributeOf(tag, "width")).value_or(0),
                               leadingNumber(attributeOf(tag, "height")).value_or(0)}};
    const std::string align = lowerCase(attributeOf(tag, "align"));
    if (align == "top") image.align = MarkupImage::Align::Top;
    if (align == "center") image.align = MarkupImage::Align::Center;
    const std::vector<std::string_view> offset = split(attributeOf(tag, "offset"), ',');
    image.offset = {offset.size() == 2 ? leadingNumber(offset[0]).value_or(0) : 0,
                    leadingNumber(offset.back()).value_or(0)};
    return image;
}

MarkupStyle withTag(MarkupStyle style, std::string_view tag) {
    if (tag.starts_with("color")) {
        if (const std::string_view color = attributeOf(tag, "color"); !color.empty()) style.color = markupColor(color);
    } else if (tag.starts_with("size")) {
        if (const std::optional<float> size = leadingNumber(attributeOf(tag, "size")); size > 0.F) style.size = size;
    } else if (tag.starts_with("outline")) {
        const std::string_view color = attributeOf(tag, "color");
        style.outline = {color.empty() ? white : markupColor(color),
                         leadingNumber(attributeOf(tag, "width")).value_or(1)};
    } else {
        // The engine looks at the first letter only, so <br> is bold.
        style.bold = style.bold || tag.starts_with('b');
        style.italic = style.italic || tag.starts_with('i');
        style.underline = style.underline || tag.starts_with('u');
    }
    return style;
}

}  // namespace

std::vector<MarkupRun> parseMarkup(std::string_view markup) {
    std::vector<MarkupRun> runs;
    std::vector<MarkupStyle> styles(1);
    const auto addText = [&](std::string_view text) {
        if (!text.empty()) runs.push_back({decodeEntities(text), styles.back()});
    };
    const auto popStyle = [&] {
        if (styles.size() > 1) styles.pop_back();
    };

    // A tag runs from the last < before a > to that >.
    for (std::size_t first = markup.find('<'); first != std::string_view::npos; first = markup.find('<')) {
        const std::size_t close = markup.find('>', first);
        if (close == std::string_view::npos) break;
        const std::size_t open = markup.rfind('<', close);
        const std::string_view tag = trimmed(markup.substr(open + 1, close - open - 1));
        addText(markup.substr(0, open));
        markup.remove_prefix(close + 1);

        if (tag.starts_with('/')) {
            popStyle();
        } else if (tag.starts_with("br") && tag.ends_with('/')) {
            runs.push_back({"\n"});
        } else if (tag.starts_with("img") && tag.ends_with('/')) {
            runs.push_back({.image = readImage(tag)});
        } else {
            styles.push_back(withTag(styles.back(), tag));
        }
    }
    // HtmlTextParser.parse pops once more before the text that follows the last tag.
    popStyle();
    addText(markup);
    return runs;
}

}  // namespace quadshot
