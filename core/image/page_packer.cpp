#include "core/image/page_packer.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <map>
#include <mutex>
#include <set>
#include <utility>

#include "core/image/max_rects.h"

namespace quadshot {
namespace {

/// A trial is one way to fill a page.
struct PageTrial {
    std::vector<MaxRects::Placed> placed{};
    double filledArea = 0;
    Size size{};

    double density() const { return filledArea / (static_cast<double>(size.width) * size.height); }
    bool isBetterThan(const PageTrial& other) const {
        return filledArea != other.filledArea ? filledArea > other.filledArea : density() > other.density();
    }
};

/// Gives the powers of two from 4, and then the side itself.
std::vector<double> sidesUpTo(int longest) {
    std::vector<double> sides;
    for (int side = 4; side < longest; side *= 2) sides.push_back(side);
    sides.push_back(longest);
    return sides;
}

/// Finds the next page: the trial that holds the most, and of those the first of the densest.
class PageSearch {
public:
    PageSearch(MaxRects& rectangles, double areaLeft, std::uint64_t lastStep)
        : rectangles_(rectangles), areaLeft_(areaLeft), lastStep_(lastStep) {}

    PageTrial run(const PageRules& rules) {
        const bool searches = rules.triesSmallerPages && areaLeft_ < static_cast<double>(rules.largest.area());
        if (searches) {
            for (const double width : sidesUpTo(rules.largest.width)) {
                for (const double height : sidesUpTo(rules.largest.height)) growWithin(width, height);
            }
        }
        if (!searches || wasCutShort_) tryBin(rules.largest.width, rules.largest.height);
        return std::move(best_);
    }

    bool wasCutShort() const { return wasCutShort_; }

private:
    /// Starts from bins with no room to spare, and adds half of the area that the best trial has left out.
    void growWithin(double width, double height) {
        if (width * height < areaLeft_) return;
        double area = areaLeft_;
        do {
            wasCutShort_ = rectangles_.steps() > lastStep_;
            if (wasCutShort_) return;
            if (const double side = std::sqrt(area); side <= width && side <= height) tryBin(side, side);
            tryBin(area / height, height);
            tryBin(width, area / width);
            area += (areaLeft_ - best_.filledArea) / 2;
        } while (area < width * height && best_.filledArea < areaLeft_);
    }

    void tryBin(double width, double height) {
        using enum MaxRects::Heuristic;
        // Rectangles lie on whole pixels, so such a bin cannot hold as much as the best one does.
        if (std::floor(width) * std::floor(height) < best_.filledArea) return;
        if (!tried_.emplace(width, height).second) return;
        for (const MaxRects::Heuristic heuristic : {ShortSide, LongSide, Area, BottomLeft, LeftoverArea}) {
            PageTrial trial{.placed = rectangles_.fill({width, height}, heuristic)};
            for (const MaxRects::Placed& each : trial.placed) {
                trial.filledArea += static_cast<double>(each.box.width()) * each.box.height();
                trial.size = {std::max(trial.size.width, each.box.x1), std::max(trial.size.height, each.box.y1)};
            }
            if (!trial.placed.empty() && trial.isBetterThan(best_)) best_ = std::move(trial);
        }
    }

    MaxRects& rectangles_;
    double areaLeft_;
    std::uint64_t lastStep_;
    std::set<std::pair<double, double>> tried_;
    PageTrial best_;
    bool wasCutShort_ = false;
};

Size roundedByRules(Size size, const PageRules& rules) {
    if (rules.isSquare) size.width = size.height = std::max(size.width, size.height);
    const auto roundedUp = [](int side) { return static_cast<int>(std::bit_ceil(static_cast<unsigned>(side))); };
    return rules.isPowerOfTwo ? Size{roundedUp(size.width), roundedUp(size.height)} : size;
}

PackedSizes searchPages(std::span<const Size> sizes, const PageRules& rules) {
    MaxRects rectangles(sizes, rules.turns);
    // As in the editor, this includes the rectangles that no page can hold.
    double areaLeft = 0;
    for (const Size size : sizes) areaLeft += static_cast<double>(size.width) * size.height;

    PackedSizes packed{.pages = {}, .places = std::vector<std::optional<PagePlace>>(sizes.size())};
    while (areaLeft > 0) {
        constexpr std::uint64_t stepsForAPage = 100'000'000;
        PageSearch search(rectangles, areaLeft, rectangles.steps() + stepsForAPage);
        const PageTrial page = search.run(rules);
        packed.isEstimate = packed.isEstimate || search.wasCutShort();
        if (page.placed.empty()) break;
        for (const auto& [index, box, isTurned] : page.placed)
            packed.places[index] = PagePlace{packed.pages.size(), box, isTurned};
        packed.pages.push_back(roundedByRules(page.size, rules));
        rectangles.remove(page.placed);
        areaLeft -= page.filledArea;
    }
    return packed;
}

}  // namespace

PackedSizes packPages(std::span<const Size> sizes, const PageRules& rules) {
    // The search is slow, and `fix` asks for the same pages again each time that it opens a project with other edits.
    static std::map<std::vector<int>, PackedSizes> known;
    static std::size_t sizesKept = 0;
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    const auto& [largest, turns, isSquare, isPowerOfTwo, triesSmallerPages] = rules;
    std::vector<int> key{largest.width, largest.height};
    for (const bool rule : {turns, isSquare, isPowerOfTwo, triesSmallerPages}) key.push_back(rule ? 1 : 0);
    for (const Size size : sizes) key.insert(key.end(), {size.width, size.height});
    if (const auto found = known.find(key); found != known.end()) return found->second;

    constexpr std::size_t maxSizesKept = 100'000;
    if (sizesKept > maxSizesKept) {
        known.clear();
        sizesKept = 0;
    }
    sizesKept += sizes.size() + 1;
    return known[key] = searchPages(sizes, rules);
}

}  // namespace quadshot
