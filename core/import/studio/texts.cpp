#include "core/import/studio/texts.h"

#include <cmath>

#include "core/base/text.h"
#include "core/scene/nodes/label/label_font.h"

namespace quadshot::studio {
namespace {

class TextMaker {
public:
    TextMaker(const ui::Document& document, NodeId id, ui::AssetLowering& assets)
        : engine_(*document.engine),
          id_(id),
          assets_(assets),
          label_(*document[id].find<ui::Label>()),
          saved_(savedOf(document[id])),
          check_(document, id, label_.origin),
          text_(label_.text),
          color_(saved_.text.color),
          box_(check_(glm::max(saved_.text.hasCustomSize ? document[id].size : saved_.text.area, 0.F), "size")) {
        if (saved_.kind != Class::TextField) return;
        if (text_.empty()) {
            constexpr Color placeholderColor{127, 127, 127};
            text_ = saved_.text.placeholder;
            color_ = placeholderColor;
        } else if (saved_.text.mask) {
            text_ = joined(std::vector(toCodePoints(text_).size(), *saved_.text.mask), "");
        }
    }

    MadeText make() {
        LabelProps props;
        if (text_.empty()) return {};
        const ui::FontAsset* font = assets_.use(id_, label_.font);
        if (font == nullptr || !assets_.tryReading(font->file, "font", id_, [&] { setFont(props, *font); }))
            return saved_.kind == Class::TextAtlas ? MadeText{} : makeSystemText();
        props.text = text_;
        props.box = {.align = label_.align, .verticalAlign = label_.verticalAlign, .dimensions = box_};
        const Vec2 size = props.measure(engine_);
        LabelProps unbounded = props;
        unbounded.box.dimensions.y = 0;
        const Vec2 extent = box_.y > 0 ? unbounded.measure(engine_) : size;
        const std::size_t lines = props.fontSize && extent.y >= 2 * *props.fontSize ? 2 : 1;
        return {.props = std::move(props), .fit = {size, extent, lines, label_.fontSize}};
    }

private:
    float fontSize() const {
        constexpr float ofMissingBitmapFont = 12;
        if (saved_.kind == Class::TextBMFont) return ofMissingBitmapFont;
        return check_(std::max(label_.fontSize, 1.F), "fontSize", limits::fontSize);
    }

    void setFont(LabelProps& props, const ui::FontAsset& font) const {
        SceneAssets& scene = assets_.sceneAssets();
        if (font.kind == ui::FontAsset::Kind::TrueType) {
            props.face = scene.use(scene.store().font(font.file));
            props.fontSize = fontSize();
            props.textColor = color_;
            props.shadow = label_.shadow;
            if (label_.outline && label_.outline->size > 0)
                props.outline = {label_.outline->color, check_(label_.outline->size, "outline", limits::fontSize)};
            return;
        }
        props.bitmapFont = font.kind == ui::FontAsset::Kind::Bitmap
                               ? cocos2dxBitmapFont(font.file, scene)
                               : PagedFont::ofCharMap(font.charMap, scene.textureAt(font.file), {font.file.string()});
        if (scene.store().decodesOnLoad) props.bitmapFont->pages.at(0)->bitmap->image();
    }

    MadeText makeSystemText() const {
        // As a share of the font size, for the fonts that platforms usually have.
        constexpr float lineHeight = 1.17F;
        CreatorLabelProps props;
        props.text = text_;
        props.isSystemText = true;
        if (!label_.fontFamily.empty()) props.fontFamily = label_.fontFamily;
        props.fontSize = fontSize();
        props.lineHeight = std::round(props.fontSize * lineHeight);
        props.textColor = color_;
        props.align = label_.align;
        props.verticalAlign = box_.y > 0 ? label_.verticalAlign : Align::Center;
        props.wraps = box_.x > 0;
        props.overflow = CreatorLabelProps::Overflow::Clamp;
        props.findFaces(assets_.sceneAssets(), [&] { return check_.locationOf("text"); });

        TextFit fit = props.measure(box_, engine_);
        const Vec2 needed(std::ceil(fit.extent.x), static_cast<float>(fit.lines) * props.lineHeight);
        fit.size = {props.wraps ? box_.x : needed.x, std::max(box_.y, needed.y)};
        return {std::move(props), label_.shadow, fit};
    }

    const EngineProfile& engine_;
    NodeId id_;
    ui::AssetLowering& assets_;
    const ui::Label& label_;
    const SavedNode& saved_;
    ui::NumberCheck check_;
    std::string text_;
    Color color_;
    /// 0 on an axis for as much as the text needs.
    Vec2 box_;
};

}  // namespace

MadeText makeText(const ui::Document& document, NodeId id, ui::AssetLowering& assets) {
    try {
        return TextMaker(document, id, assets).make();
    } catch (InputError& error) {
        if (error.location.file.empty()) error.location = document.locationOf(id);
        throw;
    }
}

bool isSizedByText(const SavedNode& saved) {
    return saved.kind >= Class::Text && saved.kind <= Class::TextAtlas && !saved.text.hasCustomSize;
}

}  // namespace quadshot::studio
