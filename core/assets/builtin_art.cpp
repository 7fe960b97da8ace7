#include "core/assets/builtin_art.h"

#include <array>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace quadshot {
namespace {

constexpr Color greyOf(std::uint8_t level) {
    return {level, level, level, 255};
}

using Form = BuiltinArt::Form;
constexpr auto allArt = std::to_array<BuiltinArt>({
    {"btn_normal", "f0048c10-f03e-4c97-b9d3-3506e1d58952", {40, 40}, {}, {12, 12}, Form::Rounded, greyOf(0xda)},
    {"btn_pressed", "e9ec654c-97a2-4787-9325-e6a10375219a", {40, 40}, {}, {12, 12}, Form::Rounded, greyOf(0x52)},
    {"btn_disabled", "29158224-f8dd-4661-a796-1ffab537140e", {40, 40}, {}, {12, 12}, Form::Rounded, greyOf(0x7d)},
    {"sprite_splash", "a23235d1-15db-4b95-8439-a2e005bfff91", {2, 2}, {}, {}, Form::Square, white},
    {"panel", "9bbda31e-ad49-43c9-aaf2-f7d9896bac69", {20, 20}, {}, {6, 6}, Form::Rounded, greyOf(0xf2)},
    {"radio_button_off", "e7aba14b-f956-4480-b254-8d57832e273f", {32, 32}, {3, 3}, {}, Form::Disc, greyOf(0xef)},
    {"radio_button_on",
     "1a32fc76-f0bd-4f66-980f-56929c0ca0b3",
     {32, 32},
     {1, 1},
     {},
     Form::Disc,
     {0x10, 0x9c, 0xf4, 255}},
    {"progressbar", "67e68bc9-dad5-4ad9-a2d8-7e03d458e32f", {30, 15}, {}, {10, 4}, Form::Rimmed, greyOf(0xef)},
    {"progressbar_bg", "88e79fd5-96b4-4a77-a1f4-312467171014", {60, 15}, {}, {10, 4}, Form::Rimmed, greyOf(0x7b)},
    {"scrollbar_vertical", "5c3bb932-6c3c-468f-88a9-c8c61d458641", {15, 30}, {}, {4, 10}, Form::Rounded, greyOf(0xda)},
    {"scrollbar_vertical_bg",
     "5fe5dcaa-b513-4dc5-a166-573627b3a159",
     {15, 30},
     {},
     {4, 10},
     Form::Rimmed,
     greyOf(0x91)},
    {"scrollbar", "31d8962d-babb-4ec7-be19-8e9f54a4ea99", {30, 15}, {}, {10, 4}, Form::Rounded, greyOf(0xda)},
    {"scrollbar_bg", "c9fa51ff-3f01-4601-8f80-325d1b11dab7", {30, 15}, {}, {10, 4}, Form::Rimmed, greyOf(0x91)},
    {"sprite", "8cdb44ac-a3f6-449f-b354-7cd48cf84061", {40, 40}, {0, 2}, {}, Form::Picture, greyOf(0xf2)},
    {"atom", "472df5d3-35e7-4184-9e6c-7f41bee65ee3", {31, 31}, {}, {}, Form::Glow, white},
    {"editbox_bg", "ff0e91c7-55c6-4086-a39f-cb6e457b8c3b", {40, 40}, {}, {12, 12}, Form::Rounded, greyOf(0x7d)},
    {"toggle_normal", "6827ca32-0107-4552-bab2-dfb31799bb44", {28, 28}, {}, {}, Form::Rimmed, greyOf(0x7b)},
    {"toggle_checkmark",
     "90004ad6-2f6d-40e1-93ef-b714375c6f06",
     {28, 28},
     {4, 5},
     {},
     Form::Square,
     {1, 255, 0x25, 0},
     {1, 255, 0x25, 255}},
    {"toggle_pressed",
     "7d4ffd94-42d6-4045-9db7-a744229adfc4",
     {28, 28},
     {},
     {},
     Form::Rounded,
     greyOf(0x99),
     greyOf(0x75)},
    {"toggle_disabled",
     "7168db62-0edc-42e5-be5d-682cf6c4a165",
     {28, 28},
     {},
     {},
     Form::Rounded,
     greyOf(0x60),
     {0x40, 0x40, 0x42, 255}},
    // These are what Cocos2d-x holds in its code, and the art of Cocos Studio.
    {"blank", "", {2, 2}, {}, {}, Form::Square, transparent},
    {"scroll_bar_cap", "", {12, 6}, {}, {}, Form::Rounded, white},
    {"scroll_bar_body", "", {12, 1}, {}, {}, Form::Square, white},
    {"Default/Button_Normal", "", {46, 36}, {}, {}, Form::Rounded, greyOf(0xf2)},
    {"Default/Button_Press", "", {46, 36}, {}, {}, Form::Rounded, greyOf(0xd0)},
    {"Default/Button_Disable", "", {46, 36}, {}, {}, Form::Rounded, greyOf(0xda)},
    {"Default/Sprite", "", {46, 46}, {}, {}, Form::Picture, greyOf(0xf2)},
    {"Default/ImageFile", "", {46, 46}, {}, {}, Form::Picture, greyOf(0xf2)},
    {"Default/CheckBox_Normal", "", {40, 40}, {}, {}, Form::Rimmed, greyOf(0xf2)},
    {"Default/CheckBox_Press", "", {40, 40}, {}, {}, Form::Rimmed, greyOf(0xd0)},
    {"Default/CheckBox_Disable", "", {40, 40}, {}, {}, Form::Rimmed, greyOf(0xda)},
    {"Default/CheckBoxNode_Normal", "", {40, 40}, {}, {}, Form::Square, transparent, {0x4a, 0x90, 0xe2, 255}},
    {"Default/CheckBoxNode_Disable", "", {40, 40}, {}, {}, Form::Square, transparent, greyOf(0x91)},
    {"Default/LoadingBarFile", "", {200, 14}, {}, {}, Form::Rounded, {0x4a, 0x90, 0xe2, 255}},
    {"Default/Slider_Back", "", {200, 14}, {}, {}, Form::Rounded, greyOf(0xda)},
    {"Default/Slider_PressBar", "", {200, 14}, {}, {}, Form::Rounded, {0x4a, 0x90, 0xe2, 255}},
    {"Default/SliderNode_Normal", "", {30, 30}, {}, {}, Form::Disc, greyOf(0xf2)},
    {"Default/SliderNode_Press", "", {30, 30}, {}, {}, Form::Disc, greyOf(0xd0)},
    {"Default/SliderNode_Disable", "", {30, 30}, {}, {}, Form::Disc, greyOf(0xda)},
});

float distanceToSegment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    return glm::distance(point,
                         from + along * glm::clamp(glm::dot(point - from, along) / glm::dot(along, along), 0.F, 1.F));
}

/// `point` is from the image's middle, y down.
Color artPixel(const BuiltinArt& art, Vec2 point) {
    const Vec2 half = art.layout().rect.size() / 2.F;
    if (art.form == Form::Glow) return {255, 255, 255, toChannel(255 * (1 - glm::length(point / half)))};
    const float radius = art.form == Form::Disc ? half.x : art.form == Form::Square ? 0 : 3;
    const Vec2 past = glm::abs(point) - half + radius;
    const float inside = radius - glm::length(glm::max(past, 0.F)) - std::min(std::max(past.x, past.y), 0.F);
    Color color = art.form == Form::Rimmed && inside < 1 ? modulate(art.color, greyOf(0x90)) : art.color;
    color.a = modulate(color.a, toChannel((inside + 0.5F) * 255));

    const bool inHill = point.y < 13 && point.y > std::abs(point.x + 3) - 4 && std::abs(point.x) < 15;
    if (art.form == Form::Picture && (inHill || glm::distance(point, {10, -9}) < 4.5F)) return greyOf(0x38);

    const Vec2 elbow(-3, 6);
    const float offTick = std::min(distanceToSegment(point, {-8, 0}, elbow), distanceToSegment(point, elbow, {8, -7}));
    const std::uint8_t onTick = modulate(art.tick.a, toChannel((2.5F - offTick) * 255));
    return onTick > color.a / 2 ? Color{art.tick.r, art.tick.g, art.tick.b, std::max(onTick, color.a)} : color;
}

}  // namespace

std::span<const BuiltinArt> builtinArt() {
    return allArt;
}

FrameLayout BuiltinArt::layout() const {
    const Vec2 kept = size.vector() - 2.F * margin.vector();
    return {.rect = {margin.vector().x, margin.vector().y, kept.x, kept.y}, .sourceSize = size.vector()};
}

Image BuiltinArt::paint() const {
    Image image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) image.at(x, y) = artPixel(*this, Vec2(x, y) + 0.5F - size.vector() / 2.F);
    }
    return image;
}

}  // namespace quadshot
