#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <vector>

#include "core/draw/texture.h"
#include "core/image/shelf_packer.h"

namespace quadshot {

/// Copies whole textures onto shared pages on their first use, as Creator does in a browser.
class DynamicAtlas {
public:
    struct Options {
        int largestSide = 512;
        std::size_t maxPages = 5;
        int pageSide = 2048;
        /// For painted text, in place of `largestSide`.
        int largestTextSide = largestSide;
    };
    struct Placement {
        const Texture* page = nullptr;
        /// Of the texture's top left, in texels.
        Vec2 origin{};
    };

    explicit DynamicAtlas(Options options) : options_(options) {}

    /// Where the texture is, packing it if need be. Nothing if it is too large or the pages are full.
    /// It has the filter of all the others that this atlas was given.
    std::optional<Placement> place(const Texture& texture);

private:
    struct Page {
        Texture texture;
        ShelfPacker packer;
        std::shared_ptr<std::vector<std::pair<std::shared_ptr<const Bitmap>, PixelBox>>> contents;
    };

    std::optional<Placement> pack(const Texture& texture);

    Options options_;
    std::deque<Page> pages_;
    std::unordered_map<const Texture*, std::optional<Placement>> placements_;
};

}  // namespace quadshot
