#pragma once

#include "core/draw/blend.h"
#include "core/scene/node_read_context.h"
#include "core/scene/shader_props.h"
#include "core/text/canvas_text.h"
#include "core/text/label_layout.h"

namespace quadshot {

class LabelFits;

/// This says how a label's text comes out in its node.
struct TextFit {
    /// The overflow mode gives the node this size.
    Vec2 size{};
    /// The extent runs from the start of the widest line to its end, and from the top of the first line to the foot of
    /// the last.
    Vec2 extent{};
    std::size_t lines = 0;
    /// This is the size after any shrinking.
    float fontSize = 0;
};

/// Creator's Label is laid out and batched by other rules than Cocos2d-x's.
struct CreatorLabelProps : NodeProps {
    enum class Overflow : std::uint8_t { None, Clamp, Shrink, ResizeHeight };
    enum class Cache : std::uint8_t { None, Bitmap, Char };
    /// The names are in the order of the enums, which is that of Creator's numbers.
    static constexpr std::array<std::string_view, 4> overflowNames{"none", "clamp", "shrink", "resizeHeight"};
    static constexpr std::array<std::string_view, 3> cacheNames{"none", "bitmap", "char"};
    static constexpr float largestPaintScale = 16;

    std::string text;
    /// If there is none, the text is painted with `faces`.
    std::optional<PagedFont> bitmapFont;
    /// The label asks for a font file if it has one, and else for an installed family.
    std::shared_ptr<const FontFace> fontFile;
    std::string fontFamily = "Arial";
    /// Its style is set first, and then findFaces() fills it.
    FontStack faces;
    float fontSize = 40;
    float lineHeight = 40;
    float spacing = 0;
    /// A unit of the scene covers this many pixels of the screen. System and TTF text is painted up to that much finer.
    float paintScale = 1;
    /// The outline casts the shadow too, even if the engine's profile has only the letters do so.
    bool outlineCastsShadow = false;
    Align align = Align::Start;
    Align verticalAlign = Align::Start;
    Overflow overflow = Overflow::None;
    bool wraps = true;
    /// A bitmap font may draw from the dynamic atlas, if its texture may go there.
    bool packable = true;
    /// The painted text is known to be on this page of the dynamic atlas, counted from 1. With 0, it is on none.
    std::optional<int> atlasPage;
    /// It stands for a Label of Cocos2d-x with a system font, which is culled, and has no cache mode to choose.
    bool isSystemText = false;
    Cache cache = Cache::None;
    Color textColor = white;
    std::optional<TextOutline> outline;
    std::optional<TextShadow> shadow;
    float underline = 0;
    std::optional<Blend> blend;
    ShaderProps shader;
    /// The labels of a scene may share one. If it is null, this label is fitted afresh each time.
    std::shared_ptr<LabelFits> fits;

    /// Finds the fonts that the text needs. Missing glyphs are reported at `label`.
    void findFaces(SceneAssets& assets, const std::function<SourceLocation()>& label);
    /// `box` is the node's saved size.
    TextFit measure(Vec2 box, const EngineProfile& engine) const;

    /// Gives the width to wrap at in a node of that size, or 0 for none.
    float wrapLimit(Vec2 box) const {
        const bool wrapsNow = overflow == Overflow::ResizeHeight || (wraps && overflow != Overflow::None);
        return wrapsNow ? std::max(box.x, 0.F) : 0;
    }

    /// Works out the node's size from its saved one and what the text needs.
    Vec2 sizeFor(Vec2 box, Vec2 needed) const {
        return overflow == Overflow::None ? needed : Vec2(box.x, overflow == Overflow::ResizeHeight ? needed.y : box.y);
    }

    /// Gives what the engine makes of `paintScale`: it does not take a font past 100 pixels.
    float fontScale() const {
        constexpr float largestFont = 100;
        return std::max(fontSize < largestFont ? std::min(paintScale, largestFont / fontSize) : paintScale, 1.F);
    }
    float outlineWidth() const { return outline ? outline->size : 0; }

    NodeTraits traits() const override { return {.type = "CreatorLabel"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override {
        return bitmapFont ? bitmapFont->pages : std::vector<const Texture*>{};
    }
};

void readCreatorLabel(const NodeReadContext& in);

}  // namespace quadshot
