#include "core/scene/packed_page.h"

#include <algorithm>
#include <map>
#include <memory>

#include <fmt/core.h>

namespace quadshot {
namespace {

/// With its edge repeated once around it, so that filtering finds the frame's own colours there.
void copyToPage(const Image& source, const PackedFrame& frame, Image& page) {
    const PixelBox& box = frame.texels;
    const PixelBox inside = box.intersect(PixelBox::of(source.size()));
    if (inside.empty()) return;
    // Rows are copied whole unless the frame is turned, which leaves only the edge to the loop.
    if (!frame.isTurned)
        page.paste(source.cropped(inside), frame.at.x + inside.x0 - box.x0, frame.at.y + inside.y0 - box.y0);
    for (int y = inside.y0 - 1; y <= inside.y1; ++y) {
        const bool isCopied = !frame.isTurned && y >= inside.y0 && y < inside.y1;
        for (int x = inside.x0 - 1; x <= inside.x1; x += isCopied ? inside.width() + 1 : 1) {
            const glm::ivec2 to = frame.at + (frame.isTurned ? glm::ivec2(box.y1 - 1 - y, x - box.x0)
                                                             : glm::ivec2(x - box.x0, y - box.y0));
            if (!PixelBox::of(page.size()).contains({to.x, to.y, to.x + 1, to.y + 1})) continue;
            // With no padding, a neighbour's own texels come before an edge.
            const bool isEdge = !inside.contains({x, y, x + 1, y + 1});
            if (isEdge && page.at(to.x, to.y) != transparent) continue;
            page.at(to.x, to.y) =
                source.at(std::clamp(x, inside.x0, inside.x1 - 1), std::clamp(y, inside.y0, inside.y1 - 1));
        }
    }
}

Image paintPage(const PackedPage& page) {
    Image image(page.size);
    std::map<const Texture*, Image> converted;
    for (const auto& [source, frame] : page.frames) {
        if (source->premultiplied == page.premultiplied) {
            copyToPage(source->bitmap->image(), frame, image);
            continue;
        }
        const auto [entry, isNew] = converted.try_emplace(source, source->bitmap->image());
        if (isNew) page.premultiplied ? entry->second.premultiply() : entry->second.unpremultiply();
        copyToPage(entry->second, frame, image);
    }
    return image;
}

Bitmap::Recipe recipeOfPage(const PackedPage& page) {
    Bitmap::Recipe recipe{fmt::format("pack on {} {} {}", page.size.width, page.size.height, page.premultiplied)};
    for (const auto& [source, frame] : page.frames) {
        const auto& [texels, at, isTurned] = frame;
        recipe.steps += fmt::format(", {} {} {} {} at {} {} {} {}", texels.x0, texels.y0, texels.x1, texels.y1, at.x,
                                    at.y, isTurned, source->premultiplied);
        recipe.sources.push_back(source->bitmap);
    }
    return recipe;
}

}  // namespace

Vec2 PackedFrame::onPage(Vec2 texel) const {
    const Vec2 within = texel - Vec2(texels.x0, texels.y0);
    return Vec2(at) + (isTurned ? Vec2(static_cast<float>(texels.height()) - within.y, within.x) : within);
}

Texture PackedPage::makeTexture() const {
    Texture page{.name = name,
                 .size = size,
                 .origin = Texture::Origin::AtlasPage,
                 .premultiplied = premultiplied,
                 .filter = filter,
                 .packable = packable && compression == nullptr};
    if (compression != nullptr) page.gpuBytes = compression->bytesFor(size);
    for (const auto& [source, frame] : frames) {
        const glm::ivec2 sides(frame.texels.width(), frame.texels.height());
        const glm::ivec2 end = frame.at + (frame.isTurned ? glm::ivec2(sides.y, sides.x) : sides);
        page.parts.push_back({source->name, {frame.at.x, frame.at.y, end.x, end.y}});
    }
    const auto self = std::make_shared<const PackedPage>(*this);
    page.bitmap = std::make_shared<Bitmap>([self] { return paintPage(*self); }, [self] { return recipeOfPage(*self); });
    return page;
}

}  // namespace quadshot
