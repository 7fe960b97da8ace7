#include "core/fix/tile_comparer.h"

#include <algorithm>
#include <cstdlib>

#include "core/analysis/advice.h"
#include "core/platform/heap.h"

namespace quadshot {
namespace {

void addMovedPixels(const Image& before, const Image& after, PixelBox box, std::vector<Vec2>& moved) {
    for (int y = box.y0; y < box.y1; ++y) {
        const int row = before.size().height - 1 - y;
        for (int x = box.x0; x < box.x1; ++x) {
            const Color was = before.at(x, row);
            const Color now = after.at(x, row);
            if (was != now && std::max({std::abs(was.r - now.r), std::abs(was.g - now.g), std::abs(was.b - now.b),
                                        std::abs(was.a - now.a)}) > unnoticedLevels)
                moved.push_back(Vec2(x, y) + 0.5F);
        }
    }
}

}  // namespace

std::vector<Fingerprint> TileComparer::pairUp(const DrawList& before, const DrawList& after) {
    std::vector<Fingerprint> pairs = fingerprints_.of(before);
    const std::vector<Fingerprint> later = fingerprints_.of(after);
    if (before.size != after.size || pairs.size() != later.size()) return {};
    for (std::size_t tile = 0; tile < pairs.size(); ++tile)
        pairs[tile] = pairs[tile] == later[tile] ? 0 : combined(pairs[tile], later[tile]);
    return pairs;
}

TileComparer::TileDifference& TileComparer::slotOf(Fingerprint pair) {
    constexpr std::size_t slots = 1 << 20;
    known_.resize(slots);
    return known_[static_cast<std::size_t>(pair % slots)];
}

void TileComparer::paintBoth(const DrawList& before, const DrawList& after, const std::vector<bool>& wanted) {
    if (std::ranges::count(wanted, true) == 0) return;
    const TileGrid grid(before.size);
    const auto isWanted = [&](const PixelBox& box) {
        bool found = false;
        grid.forEachUnder(box, [&](std::size_t tile) { found = found || wanted[tile]; });
        return found;
    };
    constexpr std::size_t hugeFrame = 4'000'000;
    if (before.size != before_.size() && before.size.area() > hugeFrame) releaseFreeHeap();
    backend_.paintPart(before, isWanted, before_);
    backend_.paintPart(after, isWanted, after_);
}

TileComparer::TileDifference TileComparer::comparePainted(std::size_t tile, Fingerprint pair,
                                                          std::span<const PixelBox> ignored) {
    const PixelBox box = TileGrid(before_.size()).boxOf(tile).flipped(before_.size().height);
    const auto rowOf = [&](const Image& image, int y) {
        return image.row(y).subspan(static_cast<std::size_t>(box.x0), static_cast<std::size_t>(box.width()));
    };
    bool isSame = true;
    for (int y = box.y0; isSame && y < box.y1; ++y) isSame = haveSameColors(rowOf(before_, y), rowOf(after_, y));
    Tolerance tolerance;
    for (const PixelBox& each : ignored) {
        if (const PixelBox part = each.intersect(box); !part.empty())
            tolerance.ignore.push_back({part.x0 - box.x0, part.y0 - box.y0, part.x1 - box.x0, part.y1 - box.y0});
    }
    const ImageDifference found =
        isSame ? ImageDifference{} : compareImages(before_.cropped(box), after_.cropped(box), tolerance);
    const TileDifference result{pair, static_cast<std::uint16_t>(found.pixels),
                                static_cast<std::uint8_t>(found.largest)};
    if (pair != 0) slotOf(pair) = result;
    return result;
}

ImageDifference TileComparer::compare(const DrawList& before, const DrawList& after) {
    pairs_ = pairUp(before, after);
    if (pairs_.empty()) return compareFrames(backend_.paint(before), backend_.paint(after));
    return compareOutside(before, after, {});
}

ImageDifference TileComparer::compareOutside(const DrawList& before, const DrawList& after,
                                             std::span<const PixelBox> ignored) {
    if (pairs_.empty())
        return compareImages(backend_.paint(before), backend_.paint(after),
                             {.ignore = {ignored.begin(), ignored.end()}});
    std::vector<Fingerprint> pairs = pairs_;
    for (const PixelBox& box : ignored) {
        Fingerprint place = 0;
        for (const int side : {box.x0, box.y0, box.x1, box.y1}) place = combined(place, static_cast<Fingerprint>(side));
        TileGrid(before.size).forEachUnder(box.flipped(before.size.height), [&](std::size_t tile) {
            if (pairs[tile] != 0) pairs[tile] = combined(pairs[tile], place);
        });
    }
    ImageDifference sum;
    const auto add = [&](std::size_t tile, const TileDifference& found) {
        if (found.pixels == 0) return;
        sum.pixels += found.pixels;
        sum.largest = std::max<int>(sum.largest, found.largest);
        sum.box = sum.box.unite(TileGrid(before.size).boxOf(tile).flipped(before.size.height));
    };
    std::vector<bool> wanted(pairs.size());
    for (std::size_t tile = 0; tile < pairs.size(); ++tile) {
        if (pairs[tile] == 0) continue;
        const TileDifference& known = slotOf(pairs[tile]);
        wanted[tile] = known.pair != pairs[tile];
        if (!wanted[tile]) add(tile, known);
    }
    paintBoth(before, after, wanted);
    for (std::size_t tile = 0; tile < pairs.size(); ++tile) {
        if (wanted[tile]) add(tile, comparePainted(tile, pairs[tile], ignored));
    }
    return sum;
}

std::vector<Vec2> TileComparer::findMovedPixels(const DrawList& before, const DrawList& after,
                                                const std::set<const Texture*>& packed,
                                                std::unordered_set<Fingerprint>& reported) {
    if (before.size != after.size) return {};
    const TileGrid grid(before.size);
    std::vector<Fingerprint> pairs = pairUp(before, after);
    const std::vector<Fingerprint> unplaced = pairs.empty() ? pairs : fingerprints_.of(before, packed);
    std::vector<bool> wanted(grid.size(), true);
    for (std::size_t tile = 0; tile < pairs.size(); ++tile) {
        wanted[tile] =
            pairs[tile] != 0 && slotOf(unplaced[tile]).pair != unplaced[tile] && !reported.contains(unplaced[tile]);
    }
    paintBoth(before, after, wanted);

    pairs.resize(grid.size());
    std::vector<Vec2> moved;
    for (std::size_t tile = 0; tile < grid.size(); ++tile) {
        if (!wanted[tile]) continue;
        const bool hasMoved = comparePainted(tile, pairs[tile]).largest > unnoticedLevels;
        if (hasMoved) addMovedPixels(before_, after_, grid.boxOf(tile), moved);
        if (unplaced.empty()) continue;
        if (hasMoved) {
            reported.insert(unplaced[tile]);
        } else {
            slotOf(unplaced[tile]) = {unplaced[tile]};
        }
    }
    return moved;
}

}  // namespace quadshot
