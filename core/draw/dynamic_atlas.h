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
        /// For painted text, this takes the place of `largestSide`.
        int largestTextSide = largestSide;
    };
    struct Placement {
        const Texture* page = nullptr;
        /// This is the place of the texture's top left, in texels.
        Vec2 origin{};
    };

    explicit DynamicAtlas(Options options) : options_(options) {}

    /// Tells where the texture is, and packs it if need be. It gives nothing if the texture is too large or the pages
    /// are full. The texture has the filter of all the others that this atlas was given.
    std::optional<Placement> place(const Texture& texture);
    /// Puts it on that page, counted from 1. Our order of packing may waste more room than the engine's did, so a page
    /// grows taller if it must, until it is sealed.
    std::optional<Placement> placeOnPage(const Texture& texture, int page);
    /// From now on texture coordinates depend on the sizes of the pages.
    void seal() { isSealed_ = true; }

    /// This is the highest page that can be asked for.
    static constexpr int lastPage = 100;

private:
    struct Page {
        Texture texture;
        ShelfPacker packer;
        std::shared_ptr<std::vector<std::pair<std::shared_ptr<const Bitmap>, PixelBox>>> contents;
        /// This includes the gap below the last row, and what did not fit.
        int usedHeight = 0;
    };

    std::optional<Placement> pack(const Texture& texture);
    void addPage(Filter filter);
    std::optional<Placement> packOn(Page& page, const Texture& texture, bool mayGrow);

    Options options_;
    std::deque<Page> pages_;
    bool isSealed_ = false;
    std::unordered_map<const Texture*, std::optional<Placement>> placements_;
};

}  // namespace quadshot
