#include "core/scene/text_keys.h"

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {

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

bool namesBitmapFont(const Value& font) {
    return lowerCase(font.text()).ends_with(".fnt");
}

}  // namespace quadshot
