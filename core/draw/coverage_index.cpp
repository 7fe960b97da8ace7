#include "core/draw/coverage_index.h"

#include <algorithm>
#include <bit>
#include <span>

namespace quadshot {
namespace {

/// Calls `visit(number, quarter)` for each quarter of `area` that the box, which overlaps `area`, reaches.
template <typename Callback>
void forEachQuarter(const PixelBox& area, const PixelBox& box, Callback callback) {
    const int x = (area.x0 + area.x1) / 2;
    const int y = (area.y0 + area.y1) / 2;
    if (box.x0 < x && box.y0 < y) callback(0U, PixelBox{area.x0, area.y0, x, y});
    if (box.x1 > x && box.y0 < y) callback(1U, PixelBox{x, area.y0, area.x1, y});
    if (box.x0 < x && box.y1 > y) callback(2U, PixelBox{area.x0, y, x, area.y1});
    if (box.x1 > x && box.y1 > y) callback(3U, PixelBox{x, y, area.x1, area.y1});
}

}  // namespace

CoverageIndex::CoverageIndex(Size size) {
    const auto side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::max(size.width, size.height))));
    whole_ = {0, 0, side, side};
}

std::uint32_t CoverageIndex::highest(const PixelBox& box, std::uint32_t atLeast) const {
    const PixelBox inside = box.intersect(whole_);
    if (inside.empty()) return atLeast;
    for (const auto& [other, value] : listed_) {
        if (value > atLeast && other.overlaps(inside)) atLeast = value;
    }
    findHighest(0, whole_, box, atLeast);
    return atLeast;
}

void CoverageIndex::raise(const PixelBox& box, std::uint32_t value) {
    // The tree goes down to single pixels along each edge, which takes longer than searching a short list.
    constexpr std::size_t maxListed = 512;
    if (!box.overlaps(whole_)) return;
    listed_.emplace_back(box, value);
    if (++boxCount_ <= maxListed) return;
    for (const auto& [each, its] : listed_) raise(0, whole_, each, its);
    listed_.clear();
}

void CoverageIndex::findHighest(std::uint32_t index, const PixelBox& area, const PixelBox& box,
                                std::uint32_t& best) const {
    const Cell& cell = cells_[index];
    best = std::max(best, box.contains(area) ? cell.peak : cell.floor);
    if (cell.peak <= best) return;
    forEachQuarter(area, box, [&](unsigned number, const PixelBox& quarter) {
        findHighest(cell.children + number, quarter, box, best);
    });
}

void CoverageIndex::raise(std::uint32_t index, const PixelBox& area, const PixelBox& box, std::uint32_t value) {
    if (cells_[index].floor >= value) return;
    cells_[index].peak = std::max(cells_[index].peak, value);
    if (box.contains(area)) {
        cells_[index].floor = value;
        return;
    }
    if (cells_[index].children == 0) {
        cells_[index].children = static_cast<std::uint32_t>(cells_.size());
        cells_.resize(cells_.size() + 4);
    }
    const std::uint32_t children = cells_[index].children;
    forEachQuarter(area, box,
                   [&](unsigned number, const PixelBox& quarter) { raise(children + number, quarter, box, value); });
    const std::uint32_t lowest = std::ranges::min(std::span(cells_).subspan(children, 4), {}, &Cell::floor).floor;
    cells_[index].floor = std::max(cells_[index].floor, lowest);
}

}  // namespace quadshot
