#include "core/import/creator/shared_components.h"

#include <cstdint>

#include <fmt/core.h>

namespace quadshot::creator {

void readShared(const ComponentSource& in, ui::Sprite& sprite) {
    const SavedObject& saved = in.saved;
    sprite.frame = in.frame("spriteFrame", "frame");
    saved.readEnum("type", sprite.type, ui::Sprite::Type::Mesh);
    // Any mode past the last is taken for trimmed.
    const int sizeMode = saved.take("sizeMode", "sizeMode").integer(1);
    sprite.sizeMode = static_cast<ui::Sprite::SizeMode>(sizeMode == 0 || sizeMode == 2 ? sizeMode : 1);
    saved.read("isTrimmedMode", sprite.trimmed, "trimmed");
    saved.readEnum("fillType", sprite.fill.type, SpriteFill::Type::Radial, "fill.type");
    saved.read("fillStart", sprite.fill.start, "fill.start");
    saved.read("fillRange", sprite.fill.range, "fill.range");
    saved.read("fillCenter", sprite.fill.center, "fill.center");
}

void readShared(const ComponentSource& in, ui::Label& label) {
    const SavedObject& saved = in.saved;
    // Where both are saved, "_string" is what the engine draws and "_N$string" what the editor shows.
    const Json& text = saved.note(saved.entry().has("_string") ? saved.entry()["_string"] : saved["string"], "text");
    if (!text.isNull()) label.text = text.isNumber() ? fmt::format("{}", text.number()) : text.text();
    if (!saved["fontFamily"].text().empty()) saved.read("fontFamily", label.fontFamily);
    saved.read("fontSize", label.fontSize);
    saved.read("lineHeight", label.lineHeight);
    saved.read("spacingX", label.spacing, "spacing");
    saved.readEnum("horizontalAlign", label.align, Align::End, "align");
    saved.readEnum("verticalAlign", label.verticalAlign, Align::End);
    saved.readEnum("overflow", label.overflow, CreatorLabelProps::Overflow::ResizeHeight);
    saved.read("enableWrapText", label.wraps, "wraps");
    saved.readEnum("cacheMode", label.cacheMode, CreatorLabelProps::Cache::Char);
}

void readShared(const ComponentSource& in, ui::Widget& widget) {
    enum AlignFlag : std::uint8_t { Top = 1, Middle = 2, Bottom = 4, Left = 8, Center = 16, Right = 32 };
    const int flags = in.saved.take("alignFlags", "axes").integer();
    const auto margin = [&](AlignFlag flag, const char* amount, const char* isAbsolute) {
        ui::Widget::Margin read{.aligns = (flags & flag) != 0};
        in.saved.read(amount, read.amount);
        in.saved.read(isAbsolute, read.isAbsolute);
        return read;
    };
    widget.axes[0] = {margin(Left, "left", "isAbsLeft"), margin(Center, "horizontalCenter", "isAbsHorizontalCenter"),
                      margin(Right, "right", "isAbsRight")};
    widget.axes[1] = {margin(Bottom, "bottom", "isAbsBottom"), margin(Middle, "verticalCenter", "isAbsVerticalCenter"),
                      margin(Top, "top", "isAbsTop")};
    widget.target = in.node("target");
}

void readShared(const ComponentSource& in, ui::Layout& layout) {
    const SavedObject& saved = in.saved;
    saved.readEnum("layoutType", layout.type, ui::Layout::Type::Grid, "type");
    saved.readEnum("startAxis", layout.startAxis, 1);
    saved.read("cellSize", layout.cellSize);
    saved.read("spacingX", layout.spacing.x, "spacing.x");
    saved.read("spacingY", layout.spacing.y, "spacing.y");
    // The single "padding" of the oldest files is one that the runtime ignores.
    saved.read("paddingLeft", layout.lowPadding.x, "lowPadding.x");
    saved.read("paddingBottom", layout.lowPadding.y, "lowPadding.y");
    saved.read("paddingRight", layout.highPadding.x, "highPadding.x");
    saved.read("paddingTop", layout.highPadding.y, "highPadding.y");
    layout.backwards = {saved.take("horizontalDirection", "backwards.x").integer(0) == 1,
                        saved.take("verticalDirection", "backwards.y").integer(1) == 1};
    saved.read("affectedByScale", layout.affectedByScale);
}

void readShared(const ComponentSource& in, ui::Button& button) {
    button.target = in.node("target");
    in.saved.read("interactable", button.interactable);
    in.saved.readEnum("transition", button.transition, ui::Button::Transition::Scale);
    in.saved.read("normalColor", button.normalColor);
    in.saved.read("disabledColor", button.disabledColor);
    button.normalFrame = in.frame("normalSprite", "normalFrame");
    button.disabledFrame = in.frame("disabledSprite", "disabledFrame");
}

void readShared(const ComponentSource& in, ui::Slider& slider) {
    slider.handle = in.node("handle");
    in.saved.readEnum("direction", slider.axis, 1, "axis");
    in.saved.read("progress", slider.progress);
}

void readShared(const ComponentSource& in, ui::ScrollView& scrollView) {
    scrollView.content = in.node("content");
    in.saved.read("horizontal", scrollView.scrolls.x, "scrolls.x");
    in.saved.read("vertical", scrollView.scrolls.y, "scrolls.y");
    scrollView.scrollbars = {in.node("horizontalScrollBar", "scrollbars[0]"),
                             in.node("verticalScrollBar", "scrollbars[1]")};
}

void readShared(const ComponentSource& in, ui::Scrollbar& scrollbar) {
    scrollbar.handle = in.node("handle");
    in.saved.read("enableAutoHide", scrollbar.autoHides, "autoHides");
}

void readShared(const ComponentSource& in, ui::PageView& pageView) {
    in.saved.readEnum("direction", pageView.axis, 1, "axis");
    pageView.isFree = in.saved.take("sizeMode", "isFree").integer() == 1;
    pageView.indicator = in.node("indicator");
}

void readShared(const ComponentSource& in, ui::PageIndicator& indicator) {
    indicator.frame = in.frame("spriteFrame", "frame");
    in.saved.readEnum("direction", indicator.axis, 1, "axis");
    in.saved.read("cellSize", indicator.cellSize);
    in.saved.read("spacing", indicator.spacing);
}

void readShared(const ComponentSource& in, ui::ProgressBar& progressBar) {
    progressBar.bar = in.node("barSprite", "bar");
    in.saved.readEnum("mode", progressBar.mode, ui::ProgressBar::Mode::Filled);
    in.saved.read("totalLength", progressBar.totalLength);
    in.saved.read("progress", progressBar.progress);
    in.saved.read("reverse", progressBar.reverse);
}

void readShared(const ComponentSource& in, ui::Toggle& toggle) {
    in.saved.read("isChecked", toggle.checked, "checked");
    toggle.checkMark = in.node("checkMark");
}

void readShared(const ComponentSource& in, ui::ToggleContainer& container) {
    in.saved.read("allowSwitchOff", container.allowsSwitchOff, "allowsSwitchOff");
}

void readShared(const ComponentSource& in, ui::EditBox& editBox) {
    in.saved.read("string", editBox.text, "text");
    editBox.textLabel = in.node("textLabel");
    editBox.placeholderLabel = in.node("placeholderLabel");
    editBox.background = in.frame("backgroundImage", "background");
    in.saved.readEnum("inputFlag", editBox.inputFlag, ui::EditBox::InputFlag::Default);
    editBox.isMultiline = in.saved.take("inputMode", "isMultiline").integer() == 0;
    in.saved.read("maxLength", editBox.maxLength);
}

void readShared(const ComponentSource& in, ui::RichText& richText) {
    readShared(in, richText.label);
    richText.label.origin = richText.origin;
    in.saved.read("maxWidth", richText.maxWidth);
    richText.images = in.assets.atlas(in.saved.take("imageAtlas", "images"), in.saved);
}

}  // namespace quadshot::creator
