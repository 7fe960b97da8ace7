#pragma once

#include "core/scene/node_read_context.h"
#include "core/scene/node_write_context.h"
#include "core/text/label_layout.h"
#include "core/text/text_effects.h"

namespace quadshot {

// The keys of the scene format that both kinds of label have.

float readFontSize(const Value& value);
Align readAlign(const Value& value);
Align readVerticalAlign(const Value& value);
TextShadow readShadow(const Value& value);
/// Nothing for an outline of size 0.
std::optional<TextOutline> readOutline(const Value& value);
PagedFont readCharMap(const Value& value, SceneAssets& assets);
void writeCharMap(NodeWriteContext& out, const PagedFont& font);
bool namesBitmapFont(const Value& font);

template <typename Label>
Label readTextStyle(const NodeReadContext& in) {
    Label props;
    props.text = in.fields.need("text").text();
    in.fields.read("fontSize", props.fontSize, readFontSize);
    in.fields.read("textColor", props.textColor, &Value::color);
    in.fields.read("shadow", props.shadow, readShadow);
    in.fields.read("outline", props.outline, readOutline);
    in.node.transform.anchor = Vec2(0.5F);
    return props;
}

/// "align" and "verticalAlign".
void writeAlignment(NodeWriteContext& out, Align align, Align verticalAlign);
void writeTextEffects(NodeWriteContext& out, const std::optional<TextOutline>& outline,
                      const std::optional<TextShadow>& shadow);

template <typename Label>
void writeTextStyle(NodeWriteContext& out, const Label& props) {
    out.set("text", props.text).set("fontSize", props.fontSize).setUnless("textColor", props.textColor, white);
    writeTextEffects(out, props.outline, props.shadow);
    out.defaultTransform.anchor = Vec2(0.5F);
}

}  // namespace quadshot
