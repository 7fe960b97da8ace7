#include "core/draw/dynamic_atlas.h"

#include <algorithm>

#include <fmt/core.h>

namespace quadshot {

std::optional<DynamicAtlas::Placement> DynamicAtlas::place(const Texture& texture) {
    const auto [entry, isNew] = placements_.try_emplace(&texture);
    const int largest = texture.origin == Texture::Origin::Text ? options_.largestTextSide : options_.largestSide;
    if (isNew && std::max(texture.size.width, texture.size.height) <= largest) entry->second = pack(texture);
    return entry->second;
}

std::optional<DynamicAtlas::Placement> DynamicAtlas::pack(const Texture& texture) {
    const Size pageSize{options_.pageSide, options_.pageSide};
    std::optional<PixelBox> box = pages_.empty() ? std::nullopt : pages_.back().packer.place(texture.size);
    if (!box && pages_.size() < options_.maxPages) {
        constexpr int gap = 2;
        pages_.push_back({{fmt::format("(atlas page {})", pages_.size() + 1), pageSize, nullptr,
                           Texture::Origin::AtlasPage, false, texture.filter},
                          ShelfPacker(pageSize, gap),
                          std::make_shared<decltype(Page::contents)::element_type>()});
        box = pages_.back().packer.place(texture.size);
    }
    if (!box) return std::nullopt;

    Page& page = pages_.back();
    page.contents->emplace_back(texture.bitmap, *box);
    page.texture.parts.push_back({texture.name, *box});
    // A new Bitmap, so that a back end that has uploaded the page sees that it changed.
    const auto paintTop = [contents = page.contents, pageSize] {
        constexpr int bleed = 1;
        int firstEmptyRow = 0;
        for (const auto& [bitmap, at] : *contents) firstEmptyRow = std::max(firstEmptyRow, at.y1 + bleed);
        Image top({pageSize.width, std::min(firstEmptyRow + 1, pageSize.height)});
        for (const auto& [bitmap, at] : *contents) top.paste(bitmap->image(), at.x0, at.y0, bleed);
        return top;
    };
    page.texture.bitmap = std::make_shared<Bitmap>(paintTop, pageSize.height);
    return Placement{&page.texture, Vec2(box->x0, box->y0)};
}

}  // namespace quadshot
