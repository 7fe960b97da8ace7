#include "core/assets/bitmap_font.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <fmt/core.h>

#include "core/assets/binary_bitmap_font.h"
#include "core/assets/xml.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// One line of the text form, or one element of the XML form.
struct FontRecord {
    std::string_view tag;
    std::map<std::string_view, std::string_view> values;
    std::function<SourceLocation()> location;

    std::string_view text(std::string_view key) const {
        const auto found = values.find(key);
        if (found == values.end()) throw InputError(location(), fmt::format(R"("{}" has no "{}")", tag, key));
        return found->second;
    }
    float number(std::string_view key) const {
        const std::optional<double> value = parseNumber(text(key));
        if (!value)
            throw InputError(location(), fmt::format("\"{}\" must be a number, not {}", key, inQuotes(text(key))));
        if (!limits::magnitude.allows(std::abs(*value))) limits::magnitude.refuse(std::abs(*value), location());
        return static_cast<float>(*value);
    }
    float numberOrZero(std::string_view key) const { return values.contains(key) ? number(key) : 0; }
    char32_t code(std::string_view key) const { return static_cast<char32_t>(static_cast<int>(number(key))); }
};

void addRecord(BitmapFont& font, const FontRecord& record) {
    if (record.tag == "info") {
        font.size = std::abs(record.numberOrZero("size"));  // a negative size asks BMFont to match the glyph height
    } else if (record.tag == "common") {
        font.lineHeight = record.number("lineHeight");
    } else if (record.tag == "page") {
        const float id = record.numberOrZero("id");
        if (id < 0 || id > 255) throw InputError(record.location(), "a page's id must be from 0 to 255");
        font.pages.resize(std::max(font.pages.size(), static_cast<std::size_t>(id) + 1));
        font.pages[static_cast<std::size_t>(id)] = record.text("file");
    } else if (record.tag == "char") {
        font.glyphs[record.code("id")] = {
            {record.number("x"), record.number("y"), record.number("width"), record.number("height")},
            {record.numberOrZero("xoffset"), record.numberOrZero("yoffset")},
            record.number("xadvance"),
            static_cast<std::size_t>(std::abs(record.numberOrZero("page")))};
    } else if (record.tag == "kerning") {
        font.kernings[{record.code("first"), record.code("second")}] = record.number("amount");
    }
}

/// Splits `tag key=value key="a value"`.
void splitFontLine(std::string_view line, FontRecord& record) {
    constexpr std::string_view spaces = " \t";
    const auto take = [&](std::size_t length, std::size_t skipped) {
        const std::string_view taken = line.substr(0, length);
        line = trimmed(line.substr(std::min(taken.size() + skipped, line.size())));
        return taken;
    };
    record.tag = take(line.find_first_of(spaces), 0);
    while (line.find('=') != std::string_view::npos) {
        std::string_view key = trimmed(take(line.find('='), 1));
        key.remove_prefix(key.find_last_of(" \t\"") + 1);  // the leftover of letter="""
        const bool quoted = line.starts_with('"');
        if (quoted) line.remove_prefix(1);
        record.values[key] = quoted ? take(line.find('"'), 1) : take(line.find_first_of(spaces), 0);
    }
}

void readFontLines(BitmapFont& font, const Source& source, std::string_view text) {
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(line.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
        FontRecord record{{}, {}, [&] { return SourceLocation{source.file, {number, 1}}; }};
        splitFontLine(trimmed(line), record);
        addRecord(font, record);
    }
}

void readFontElements(BitmapFont& font, const Source& source) {
    const XmlFile file(source, "font");
    const auto add = [&](pugi::xml_node element) {
        FontRecord record{element.name(), {}, [&] { return file.location(element); }};
        for (const pugi::xml_attribute attribute : element.attributes())
            record.values[attribute.name()] = attribute.value();
        addRecord(font, record);
    };
    for (const pugi::xml_node section : file.root()) {
        add(section);
        for (const pugi::xml_node element : section) add(element);
    }
}

}  // namespace

BitmapFont readBitmapFont(const Source& source, Diagnostics& /*diagnostics*/) {
    const std::string_view text = withoutByteOrderMark(source.bytes);
    BitmapFont font;
    if (source.bytes.starts_with("BMF")) {
        font = readBinaryBitmapFont(source);
    } else if (text.find('\0') != std::string_view::npos) {
        throw InputError({source.file}, "not a BMFont, or one in UTF-16; save a text or XML font as UTF-8");
    } else if (trimmed(text).starts_with('<')) {
        readFontElements(font, source);
    } else {
        readFontLines(font, source, text);
    }

    if (font.lineHeight <= 0)
        throw InputError({source.file}, "not a BMFont: it has no \"common\" line with a lineHeight");
    if (font.pages.empty()) throw InputError({source.file}, "the font has no \"page\" line to name its image");
    if (const auto unnamed = std::ranges::find(font.pages, ""); unnamed != font.pages.end()) {
        throw InputError({source.file}, fmt::format("the font names no image for page {}; pages are numbered from 0",
                                                    unnamed - font.pages.begin()));
    }
    for (const auto& [code, glyph] : font.glyphs) {
        if (glyph.page < font.pages.size()) continue;
        throw InputError({source.file}, fmt::format("char {} is on page {}, which the font lacks",
                                                    static_cast<int>(code), glyph.page));
    }
    if (font.size == 0) font.size = font.lineHeight;
    return font;
}

}  // namespace quadshot
