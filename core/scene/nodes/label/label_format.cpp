#include "core/base/text.h"
#include "core/scene/nodes/label/label.h"
#include "core/scene/nodes/label/label_font.h"
#include "core/scene/text_keys.h"

namespace quadshot {

void readLabel(const NodeReadContext& in) {
    Fields& fields = in.fields;
    auto props = readTextStyle<LabelProps>(in);
    if (const auto charMap = fields.find("charMap")) {
        props.bitmapFont = readCharMap(*charMap, in.assets);
    } else if (const Value font = fields.need("font"); namesBitmapFont(font)) {
        props.bitmapFont = cocos2dxBitmapFont(in.assets.locate(font), in.assets);
        for (const char* key : {"textColor", "outline"}) {
            if (const auto value = fields.find(key))
                value->warn(Warning::IgnoredKey, inQuotes(key) + " applies only to a TTF or OTF font");
        }
    } else {
        props.face = in.assets.face(font);
    }
    fields.read("align", props.box.align, readAlign);
    fields.read("verticalAlign", props.box.verticalAlign, readVerticalAlign);
    props.box.maxLineWidth = fields.number("maxLineWidth", 0, 0);
    fields.read("dimensions", props.box.dimensions, &Value::extent);
    in.node.setProps(std::move(props));
}

void LabelProps::write(NodeWriteContext& out) const {
    writeTextStyle(out, *this);
    if (bitmapFont && std::holds_alternative<CharMap>(bitmapFont->source)) {
        writeCharMap(out, *bitmapFont);
    } else {
        out.set("font", out.scene.nameOf(bitmapFont ? std::get<Path>(bitmapFont->source) : Path(face->file())));
    }
    writeAlignment(out, box.align, box.verticalAlign);
    out.setUnless("maxLineWidth", box.maxLineWidth, 0).setUnless("dimensions", box.dimensions, Vec2(0));
}

}  // namespace quadshot
