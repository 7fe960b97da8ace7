#include "core/scene/text_keys.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr std::array<std::string_view, 3> alignNames{"left", "center", "right"};
constexpr std::array<std::string_view, 3> verticalAlignNames{"top", "center", "bottom"};

}  // namespace

float readFontSize(const Value& value) {
    limits::fontSize.check(value.positive(), value.location());
    return value.positive();
}

Align readAlign(const Value& value) {
    return static_cast<Align>(value.oneOf(alignNames));
}

Align readVerticalAlign(const Value& value) {
    return static_cast<Align>(value.oneOf(verticalAlignNames));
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

PagedFont readCharMap(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    const Texture& texture = assets.texture(fields.need("image"));
    const Size cell = fields.need("itemSize").pixelSize();
    const std::u32string first = toCodePoints(fields.need("startChar").text());
    if (first.size() != 1) fields.need("startChar").failExpecting("one character");
    CharMap map{.cell = cell, .first = first[0], .size = cell.vector().y};
    fields.read("size", map.size, &Value::positive);
    fields.read("rect", map.area, [](const Value& rect) { return CharMap::areaOf(rect.rect()); });
    fields.finish("charMap");
    return PagedFont::ofCharMap(map, texture, value.location());
}

void writeCharMap(NodeWriteContext& out, const PagedFont& font) {
    const auto& map = std::get<CharMap>(font.source);
    const PixelBox& area = map.area;
    out.set("charMap", JsonBuilder()
                           .set("image", out.scene.nameOf(*font.pages[0]))
                           .set("itemSize", map.cell)
                           .set("startChar", toUtf8({&map.first, 1}))
                           .set("size", map.size)
                           .setUnless("rect",
                                      Rect{static_cast<float>(area.x0), static_cast<float>(area.y0),
                                           static_cast<float>(area.width()), static_cast<float>(area.height())},
                                      {}));
}

bool namesBitmapFont(const Value& font) {
    return lowerCase(font.text()).ends_with(".fnt");
}

void writeAlignment(NodeWriteContext& out, Align align, Align verticalAlign) {
    out.setUnless("align", alignNames.at(static_cast<std::size_t>(align)), alignNames[0]);
    out.setUnless("verticalAlign", verticalAlignNames.at(static_cast<std::size_t>(verticalAlign)),
                  verticalAlignNames[0]);
}

void writeTextEffects(NodeWriteContext& out, const std::optional<TextOutline>& outline,
                      const std::optional<TextShadow>& shadow) {
    if (outline) out.set("outline", JsonBuilder().set("color", outline->color).set("size", outline->size));
    if (shadow)
        out.set(
            "shadow",
            JsonBuilder().set("color", shadow->color).set("offset", shadow->offset).setUnless("blur", shadow->blur, 0));
}

}  // namespace quadshot
