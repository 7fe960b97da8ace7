#include <algorithm>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/nodes/node_types.h"
#include "core/text/characters.h"

namespace quadshot {
namespace {

float readFontSize(const Value& value) {
    limits::fontSize.check(value.positive(), value.location());
    return value.positive();
}

Align readAlign(const Value& value) {
    return value.choice<Align>({{"left", Align::Start}, {"center", Align::Center}, {"right", Align::End}});
}

Align readVerticalAlign(const Value& value) {
    return value.choice<Align>({{"top", Align::Start}, {"center", Align::Center}, {"bottom", Align::End}});
}

TextShadow readShadow(const Value& value) {
    Fields fields(value);
    TextShadow shadow;
    fields.read("color", shadow.color, &Value::color);
    fields.read("offset", shadow.offset, &Value::vec2);
    shadow.blur = fields.number("blur", 0, 0);
    fields.finish("shadow");
    return shadow;
}

std::optional<TextOutline> readOutline(const Value& value) {
    Fields fields(value);
    TextOutline outline;
    fields.read("color", outline.color, &Value::color);
    outline.size = fields.number("size", 1, 0);
    limits::fontSize.check(outline.size, value.location());
    fields.finish("outline");
    return outline.size > 0 ? std::optional(outline) : std::nullopt;
}

/// The keys that both kinds of label have.
template <typename Label>
Label readTextStyle(const NodeSource& source) {
    Label props;
    props.text = source.fields.need("text").text();
    source.fields.read("fontSize", props.fontSize, readFontSize);
    source.fields.read("textColor", props.textColor, &Value::color);
    source.fields.read("shadow", props.shadow, readShadow);
    source.fields.read("outline", props.outline, readOutline);
    source.node.transform.anchor = Vec2(0.5F);
    return props;
}

bool namesBitmapFont(const Value& font) {
    return lowerCase(font.text()).ends_with(".fnt");
}

/// Cells of one size, in reading order from a first character.
PagedFont readCharMap(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    const Texture& texture = assets.texture(fields.need("image"));
    const Size cell = fields.need("itemSize").pixelSize();
    const std::u32string first = toCodePoints(fields.need("startChar").text());
    if (first.size() != 1) fields.need("startChar").failExpecting("one character");

    auto font = std::make_shared<BitmapFont>();
    font->size = font->lineHeight = cell.vector().y;
    fields.read("size", font->size, &Value::positive);
    const int columns = texture.size.width / cell.width;
    const int cells = columns * (texture.size.height / cell.height);
    limits::glyphs.check(cells, value.location());
    for (int i = 0; i < cells; ++i) {
        const Vec2 origin = Vec2(i % columns, i / columns) * cell.vector();
        font->glyphs[first[0] + static_cast<char32_t>(i)] = {
            {origin.x, origin.y, cell.vector().x, cell.vector().y}, {}, cell.vector().x};
    }
    fields.finish("charMap");
    return {texture.name, font, {&texture}};
}

/// Fills a stack that has its style, and perhaps a first face, with the installed fonts that the text needs.
void addSystemFonts(CreatorLabelProps& props, const std::string& family, const NodeSource& source) {
    FontStack& stack = props.faces;
    const Value& at = source.fields.object();
    const auto add = [&](char32_t covering) {
        const MatchedFont& match = source.assets.store().systemFont({family, stack.bold, stack.italic, covering});
        if (!match.face) return false;
        stack.faces.push_back(match.face);
        if (covering == 0 && lowerCase(match.family) != lowerCase(family)) {
            source.assets.diagnostics().note(
                Warning::SubstitutedFont, {at.context().file},
                fmt::format("the system font {} is not installed; {} stands in", inQuotes(family), match.family));
        }
        return true;
    };
    if (stack.faces.empty() && !add(0))
        throw EnvironmentError("no system font is installed; install fonts-liberation and fonts-wqy-microhei");
    for (const char32_t code : labelCharacters(props.text)) {
        const auto has = [&](const auto& face) { return face->glyphIndex(code) != 0; };
        if (isSpace(code) || std::ranges::any_of(stack.faces, has) || add(code)) continue;
        at.warn(Warning::MissingGlyph, missingGlyphMessage(code, "any installed font"));
    }
}

void readCreatorFont(CreatorLabelProps& props, const NodeSource& source) {
    Fields& fields = source.fields;
    std::string family = "Arial";
    fields.read("fontFamily", family, &Value::text);
    props.faces.bold = fields.flag("bold");
    props.faces.italic = fields.flag("italic");
    const std::optional<Value> font = fields.find("font");
    const std::optional<Value> page = fields.find("fontImage");
    if (const auto charMap = fields.find("charMap")) {
        props.bitmapFont = readCharMap(*charMap, source.assets);
    } else if (font && page) {
        props.bitmapFont = {source.assets.locate(*font).filename().string(),
                            source.assets.read(*font, readBitmapFont),
                            {&source.assets.texture(*page)}};
    } else if (font && namesBitmapFont(*font)) {
        props.bitmapFont = source.assets.bitmapFont(*font);
    } else {
        if (font) props.faces.faces.push_back(source.assets.face(*font));
        addSystemFonts(props, family, source);
    }
}

}  // namespace

void readLabel(const NodeSource& source) {
    Fields& fields = source.fields;
    auto props = readTextStyle<LabelProps>(source);
    if (const Value font = fields.need("font"); namesBitmapFont(font)) {
        props.bitmapFont = source.assets.bitmapFont(font);
        for (const char* key : {"textColor", "outline"}) {
            if (const auto value = fields.find(key))
                value->warn(Warning::IgnoredKey, inQuotes(key) + " applies only to a TTF or OTF font");
        }
    } else {
        props.face = source.assets.face(font);
    }
    fields.read("align", props.box.align, readAlign);
    fields.read("verticalAlign", props.box.verticalAlign, readVerticalAlign);
    props.box.maxLineWidth = fields.number("maxLineWidth", 0, 0);
    fields.read("dimensions", props.box.dimensions, &Value::extent);
    source.node.props = std::move(props);
}

void readCreatorLabel(const NodeSource& source) {
    Fields& fields = source.fields;
    auto props = readTextStyle<CreatorLabelProps>(source);
    readCreatorFont(props, source);
    props.lineHeight = fields.number("lineHeight", props.fontSize, 0);
    props.spacing = fields.number("spacing", 0);
    props.underline = fields.number("underline", 0, 0);
    props.wraps = fields.flag("wrap", true);
    fields.read("align", props.align, readAlign);
    fields.read("verticalAlign", props.verticalAlign, readVerticalAlign);
    if (const auto mode = fields.find("overflow"))
        props.overflow = static_cast<CreatorLabelProps::Overflow>(mode->oneOf(CreatorLabelProps::overflowNames));
    if (const auto mode = fields.find("cacheMode"))
        props.cache = static_cast<CreatorLabelProps::Cache>(mode->oneOf(CreatorLabelProps::cacheNames));
    props.blend = readBlend(fields, straightAlpha);
    props.program = readProgram(source);
    source.node.props = std::move(props);
}

}  // namespace quadshot
