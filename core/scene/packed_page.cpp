#include "core/scene/packed_page.h"

#include <algorithm>
#include <map>
#include <memory>

#include <fmt/core.h>

namespace quadshot {
namespace {

/// `corner` is where the box's top left texel goes.
void copyInside(const Image& source, PixelBox box, glm::ivec2 corner, bool isTurned, Image& page) {
    if (!isTurned) {
        for (int y = 0; y < box.height(); ++y)
            std::copy_n(&source.at(box.x0, box.y0 + y), box.width(), &page.at(corner.x, corner.y + y));
        return;
    }
    // The rows of a band stay in the cache while its columns are read.
    constexpr int band = 16;
    for (int first = 0; first < box.height(); first += band) {
        for (int x = 0; x < box.width(); ++x) {
            for (int y = first; y < std::min(first + band, box.height()); ++y)
                page.at(corner.x - y, corner.y + x) = source.at(box.x0 + x, box.y0 + y);
        }
    }
}

/// Copies the frame with its edge repeated once around it, so that filtering finds the frame's own colours there.
void copyToPage(const Image& source, const PackedFrame& frame, Image& page) {
    const PixelBox& box = frame.texels;
    const PixelBox inside = box.intersect(PixelBox::of(source.size()));
    if (inside.empty()) return;
    const auto placeOf = [&](int x, int y) {
        return frame.at +
               (frame.isTurned ? glm::ivec2(box.y1 - 1 - y, x - box.x0) : glm::ivec2(x - box.x0, y - box.y0));
    };
    const auto isOnPage = [&](glm::ivec2 at) {
        return PixelBox::of(page.size()).contains({at.x, at.y, at.x + 1, at.y + 1});
    };
    // A frame that lies wholly on the page leaves only its edge to the last loop.
    const bool fits = isOnPage(placeOf(inside.x0, inside.y0)) && isOnPage(placeOf(inside.x1 - 1, inside.y1 - 1));
    if (fits) copyInside(source, inside, placeOf(inside.x0, inside.y0), frame.isTurned, page);
    for (int y = inside.y0 - 1; y <= inside.y1; ++y) {
        const bool isCopied = fits && y >= inside.y0 && y < inside.y1;
        for (int x = inside.x0 - 1; x <= inside.x1; x += isCopied ? inside.width() + 1 : 1) {
            const glm::ivec2 to = placeOf(x, y);
            if (!isOnPage(to)) continue;
            // With no padding, a neighbour's own texels come before an edge.
            const bool isEdge = !inside.contains({x, y, x + 1, y + 1});
            if (isEdge && page.at(to.x, to.y) != transparent) continue;
            page.at(to.x, to.y) =
                source.at(std::clamp(x, inside.x0, inside.x1 - 1), std::clamp(y, inside.y0, inside.y1 - 1));
        }
    }
}

PixelBox boxOnPage(const PackedFrame& frame) {
    const glm::ivec2 sides(frame.texels.width(), frame.texels.height());
    const glm::ivec2 end = frame.at + (frame.isTurned ? glm::ivec2(sides.y, sides.x) : sides);
    return {frame.at.x, frame.at.y, end.x, end.y};
}

/// A scene shows few of a page's frames, so this ends with the first empty row below them and their edges.
Image paintTopOfPage(const PackedPage& page) {
    int rows = 1;
    for (const auto& [source, frame] : page.frames) rows = std::max(rows, boxOnPage(frame).y1 + 2);
    Image image({page.size.width, std::min(rows, page.size.height)});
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
    for (const auto& [source, frame] : frames) page.parts.push_back({source->name, boxOnPage(frame)});
    const auto self = std::make_shared<const PackedPage>(*this);
    page.bitmap = std::make_shared<Bitmap>([self] { return paintTopOfPage(*self); }, size.height,
                                           [self] { return recipeOfPage(*self); });
    return page;
}

}  // namespace quadshot
