#include "core/draw/dynamic_atlas.h"

#include <algorithm>

#include <fmt/core.h>

namespace quadshot {
namespace {

constexpr int atlasGap = 2;
constexpr int tallestPage = 8192;

}  // namespace

std::optional<DynamicAtlas::Placement> DynamicAtlas::place(const Texture& texture) {
    const auto [entry, isNew] = placements_.try_emplace(&texture);
    const int largest = texture.origin == Texture::Origin::Text ? options_.largestTextSide : options_.largestSide;
    if (isNew && std::max(texture.size.width, texture.size.height) <= largest) entry->second = pack(texture);
    return entry->second;
}

std::optional<DynamicAtlas::Placement> DynamicAtlas::placeOnPage(const Texture& texture, int page) {
    const auto number = static_cast<std::size_t>(std::clamp(page, 1, lastPage));
    while (pages_.size() < number) addPage(Filter::Linear);
    return packOn(pages_[number - 1], texture, !isSealed_);
}

std::optional<DynamicAtlas::Placement> DynamicAtlas::pack(const Texture& texture) {
    const std::optional<Placement> placement = pages_.empty() ? std::nullopt : packOn(pages_.back(), texture, false);
    if (placement || pages_.size() >= options_.maxPages) return placement;
    addPage(texture.filter);
    return packOn(pages_.back(), texture, false);
}

void DynamicAtlas::addPage(Filter filter) {
    pages_.push_back({{fmt::format("(atlas page {})", pages_.size() + 1),
                       {options_.pageSide, options_.pageSide},
                       nullptr,
                       Texture::Origin::AtlasPage,
                       false,
                       filter},
                      ShelfPacker({options_.pageSide, tallestPage}, atlasGap),
                      std::make_shared<decltype(Page::contents)::element_type>()});
}

std::optional<DynamicAtlas::Placement> DynamicAtlas::packOn(Page& page, const Texture& texture, bool mayGrow) {
    const std::optional<PixelBox> box = page.packer.place(texture.size);
    if (!box) return std::nullopt;
    page.usedHeight = std::max(page.usedHeight, box->y1 + atlasGap);
    while (mayGrow && page.usedHeight > page.texture.size.height) page.texture.size.height *= 2;
    const Size pageSize = page.texture.size;
    if (page.usedHeight > pageSize.height) return std::nullopt;

    page.contents->emplace_back(texture.bitmap, *box);
    page.texture.parts.push_back({texture.name, *box});
    // The Bitmap is new, so that a back end that has uploaded the page sees that it changed.
    const auto paintTop = [contents = page.contents, pageSize] {
        constexpr int bleed = 1;
        int firstEmptyRow = 0;
        for (const auto& [bitmap, at] : *contents) firstEmptyRow = std::max(firstEmptyRow, at.y1 + bleed);
        Image top({pageSize.width, std::min(firstEmptyRow + 1, pageSize.height)});
        for (const auto& [bitmap, at] : *contents) top.paste(bitmap->top(), at.x0, at.y0, bleed);
        return top;
    };
    const auto recipe = [contents = page.contents, pageSize] {
        Bitmap::Recipe steps{fmt::format("paste on {} {}", pageSize.width, pageSize.height)};
        for (const auto& [bitmap, at] : *contents) {
            steps.steps += fmt::format(", at {} {}", at.x0, at.y0);
            steps.sources.push_back(bitmap);
        }
        return steps;
    };
    page.texture.bitmap = std::make_shared<Bitmap>(paintTop, pageSize.height, recipe);
    return Placement{&page.texture, Vec2(box->x0, box->y0)};
}

}  // namespace quadshot
