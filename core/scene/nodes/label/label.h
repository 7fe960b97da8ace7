#pragma once

#include "core/assets/font_face.h"
#include "core/scene/node_read_context.h"
#include "core/text/label_layout.h"
#include "core/text/text_effects.h"

namespace quadshot {

/// Cocos2d-x's Label. It has either a bitmap font or a face.
struct LabelProps : NodeProps {
    std::string text;
    std::optional<PagedFont> bitmapFont;
    std::shared_ptr<const FontFace> face;
    std::optional<float> fontSize;
    TextBox box;
    Color textColor = white;
    std::optional<TextShadow> shadow;
    std::optional<TextOutline> outline;
    /// Draws a face as a bitmap font exported from it would be drawn: in one pass that can be batched.
    bool asBitmapFont = false;

    /// The size that its text and its box give the node.
    Vec2 measure(const EngineProfile& engine) const;

    NodeTraits traits() const override { return {.type = "Label"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override {
        return bitmapFont ? bitmapFont->pages : std::vector<const Texture*>{};
    }
};

void readLabel(const NodeReadContext& in);

}  // namespace quadshot
