#include "core/image/page_packer.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <functional>
#include <utility>

namespace quadshot {
namespace {

/// Which free rectangle is chosen: the one that leaves the thinnest strip, or the one nearest the top.
enum class Fit : std::uint8_t { ShortSide, Highest };

/// Keeps all the largest free rectangles of a page, which overlap.
class MaxRects {
public:
    MaxRects(Size size, Fit fit, bool turns) : free_{PixelBox::of(size)}, fit_(fit), turns_(turns) {}

    std::optional<PagePlace> place(Size size) {
        std::optional<PagePlace> best;
        std::pair<int, int> bestScore;
        for (const PixelBox& room : free_) {
            for (const bool isTurned : {false, true}) {
                const Size taken = isTurned ? Size{size.height, size.width} : size;
                const int spareX = room.width() - taken.width;
                const int spareY = room.height() - taken.height;
                if (spareX < 0 || spareY < 0 || (isTurned && !turns_)) continue;
                const PixelBox box{room.x0, room.y0, room.x0 + taken.width, room.y0 + taken.height};
                const auto score = fit_ == Fit::Highest ? std::pair(box.y1, box.x0)
                                                        : std::pair(std::min(spareX, spareY), std::max(spareX, spareY));
                if (best && score >= bestScore) continue;
                best = {.box = box, .isTurned = isTurned};
                bestScore = score;
            }
        }
        if (best) take(best->box);
        return best;
    }

private:
    void take(const PixelBox& box) {
        std::vector<PixelBox> parts;
        for (const PixelBox& room : free_) {
            if (!room.overlaps(box)) continue;
            parts.insert(parts.end(), {{room.x0, room.y0, box.x0, room.y1},
                                       {box.x1, room.y0, room.x1, room.y1},
                                       {room.x0, room.y0, room.x1, box.y0},
                                       {room.x0, box.y1, room.x1, room.y1}});
        }
        std::erase_if(free_, [&](const PixelBox& room) { return room.overlaps(box); });
        std::erase_if(parts, [](const PixelBox& part) { return part.empty(); });
        // The larger come first, so that none lies inside a later one.
        std::ranges::stable_sort(parts, {}, [](const PixelBox& part) { return -part.width() - part.height(); });
        for (const PixelBox& part : parts) {
            if (std::ranges::none_of(free_, [&](const PixelBox& room) { return room.contains(part); }))
                free_.push_back(part);
        }
    }

    std::vector<PixelBox> free_;
    Fit fit_;
    bool turns_;
};

/// One way to fill a page.
struct PageTrial {
    std::vector<std::pair<std::size_t, PagePlace>> placed{};
    std::vector<std::size_t> leftOver{};
    std::size_t filledArea = 0;
    Size size{};

    bool isBetterThan(const PageTrial& other) const {
        return filledArea != other.filledArea ? filledArea > other.filledArea : size.area() < other.size.area();
    }
};

PageTrial fillPage(std::span<const Size> sizes, std::span<const std::size_t> waiting, MaxRects page,
                   const PageRules& rules) {
    PageTrial trial;
    Size& size = trial.size;
    for (const std::size_t index : waiting) {
        const std::optional<PagePlace> place = page.place(sizes[index]);
        if (!place) {
            trial.leftOver.push_back(index);
            continue;
        }
        trial.placed.emplace_back(index, *place);
        trial.filledArea += sizes[index].area();
        size = {std::max(size.width, place->box.x1), std::max(size.height, place->box.y1)};
    }
    if (rules.isSquare) size.width = size.height = std::max(size.width, size.height);
    const auto roundedUp = [](int side) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))); };
    if (rules.isPowerOfTwo) size = {roundedUp(size.width), roundedUp(size.height)};
    return trial;
}

PageTrial bestPage(std::span<const Size> sizes, std::span<const std::size_t> waiting, const PageRules& rules) {
    PageTrial best = fillPage(sizes, waiting, {rules.largest, Fit::ShortSide, rules.turns}, rules);
    // Narrower pages are tried for as long as they hold everything.
    for (Size room = rules.largest; room.width > 0; room.width /= 2) {
        PageTrial trial = fillPage(sizes, waiting, {room, Fit::Highest, rules.turns}, rules);
        const bool holdsAll = trial.leftOver.empty();
        if (trial.isBetterThan(best)) best = std::move(trial);
        if (!holdsAll) break;
    }
    return best;
}

}  // namespace

PackedSizes packPages(std::span<const Size> sizes, const PageRules& rules) {
    std::vector<std::size_t> waiting;
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const bool hasArea = sizes[i].width > 0 && sizes[i].height > 0;
        if (hasArea && MaxRects(rules.largest, Fit::Highest, rules.turns).place(sizes[i])) waiting.push_back(i);
    }
    std::ranges::stable_sort(waiting, std::greater{}, [&](std::size_t index) { return sizes[index].area(); });

    PackedSizes packed{{}, std::vector<std::optional<PagePlace>>(sizes.size())};
    while (!waiting.empty()) {
        PageTrial page = bestPage(sizes, waiting, rules);
        for (auto& [index, place] : page.placed) {
            place.page = packed.pages.size();
            packed.places[index] = place;
        }
        packed.pages.push_back(page.size);
        waiting = std::move(page.leftOver);
    }
    return packed;
}

}  // namespace quadshot
