#include <algorithm>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/material_keys.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/packed_page_keys.h"
#include "core/scene/text_keys.h"

namespace quadshot {
namespace {

void readCreatorFont(CreatorLabelProps& props, const NodeReadContext& in) {
    Fields& fields = in.fields;
    fields.read("fontFamily", props.fontFamily, &Value::text);
    props.faces.bold = fields.flag("bold");
    props.faces.italic = fields.flag("italic");
    const std::optional<Value> font = fields.find("font");
    const std::optional<Value> page = fields.find("fontImage");
    if (const auto charMap = fields.find("charMap")) {
        props.bitmapFont = readCharMap(*charMap, in.assets);
    } else if (font && page) {
        const Path& file = in.assets.locate(*font);
        props.bitmapFont = in.assets.bitmapFont(file, in.assets.texture(*page));
    } else if (font && namesBitmapFont(*font)) {
        props.bitmapFont = in.assets.bitmapFont(in.assets.locate(*font));
    } else {
        if (font) props.fontFile = in.assets.face(*font);
        props.findFaces(in.assets, [&] { return fields.object().location(); });
    }
}

void writeCreatorFont(NodeWriteContext& out, const CreatorLabelProps& props) {
    if (!props.bitmapFont) {
        if (props.fontFile) out.set("font", out.scene.nameOf(props.fontFile->file()));
        out.setUnless("fontFamily", props.fontFamily, CreatorLabelProps{}.fontFamily);
        out.setUnless("bold", props.faces.bold, false).setUnless("italic", props.faces.italic, false);
        return;
    }
    const std::string page = out.scene.nameOf(*props.bitmapFont->pages[0]);
    if (std::holds_alternative<CharMap>(props.bitmapFont->source)) {
        writeCharMap(out, *props.bitmapFont);
    } else {
        out.set("font", out.scene.nameOf(std::get<Path>(props.bitmapFont->source))).set("fontImage", page);
    }
}

}  // namespace

void readCreatorLabel(const NodeReadContext& in) {
    Fields& fields = in.fields;
    auto props = readTextStyle<CreatorLabelProps>(in);
    readCreatorFont(props, in);
    props.lineHeight = fields.number("lineHeight", props.fontSize, 0);
    props.spacing = fields.number("spacing", 0);
    props.paintScale = fields.number("paintScale", 1, 1, CreatorLabelProps::largestPaintScale);
    props.outlineCastsShadow = fields.flag("outlineCastsShadow", false);
    props.underline = fields.number("underline", 0, 0);
    props.packable = fields.flag("packable", true);
    props.atlasPage = readAtlasPage(fields);
    props.wraps = fields.flag("wrap", true);
    props.isSystemText = fields.flag("systemText");
    fields.read("align", props.align, readAlign);
    fields.read("verticalAlign", props.verticalAlign, readVerticalAlign);
    if (const auto mode = fields.find("overflow"))
        props.overflow = static_cast<CreatorLabelProps::Overflow>(mode->oneOf(CreatorLabelProps::overflowNames));
    if (const auto mode = fields.find("cacheMode"))
        props.cache = static_cast<CreatorLabelProps::Cache>(mode->oneOf(CreatorLabelProps::cacheNames));
    props.blend = readBlend(fields, straightAlpha);
    props.shader = readShader(in);
    in.node.setProps(std::move(props));
}

void CreatorLabelProps::write(NodeWriteContext& out) const {
    writeTextStyle(out, *this);
    writeCreatorFont(out, *this);
    out.set("lineHeight", lineHeight)
        .setUnless("spacing", spacing, 0)
        .setUnless("paintScale", paintScale, 1)
        .setUnless("outlineCastsShadow", outlineCastsShadow, false)
        .setUnless("underline", underline, 0)
        .setUnless("wrap", wraps, true)
        .setUnless("systemText", isSystemText, false)
        .setUnless("packable", packable, true)
        .set("atlasPage", atlasPage);
    writeAlignment(out, align, verticalAlign);
    out.setUnless("overflow", overflowNames.at(static_cast<std::size_t>(overflow)), overflowNames[0]);
    out.setUnless("cacheMode", cacheNames.at(static_cast<std::size_t>(cache)), cacheNames[0]);
    writeBlend(out, blend, normalBlend(bitmapFont && bitmapFont->pages[0]->premultiplied));
    writeShader(out, shader);
}

}  // namespace quadshot
