#include "core/fix/tile_comparer.h"

#include <algorithm>
#include <cstdlib>

#include "core/analysis/advice.h"

namespace quadshot {
namespace {

void addMovedPixels(const Image& before, const Image& after, PixelBox band, PixelBox box, std::vector<Vec2>& moved) {
    for (int y = box.y0; y < box.y1; ++y) {
        const int row = band.y1 - 1 - y;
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

void TileComparer::paintBoth(const DrawList& before, const DrawList& after, const std::vector<bool>& wanted,
                             const std::function<void(std::size_t tile)>& onPainted) {
    constexpr int pixelsOfBand = 3'000'000;
    const auto [width, height] = before.size;
    const int rowsOfBand = std::max(pixelsOfBand / width / TileGrid::side, 1) * TileGrid::side;
    const int rows = backend_.paintsOnlyParts() ? std::min(rowsOfBand, height) : height;
    const TileGrid grid(before.size);
    const auto isWanted = [&](const PixelBox& box) {
        bool found = false;
        grid.forEachUnder(box, [&](std::size_t tile) { found = found || wanted[tile]; });
        return found;
    };
    for (int y = 0; y < height; y += rows) {
        band_ = {0, y, width, y + rows};
        if (!isWanted(band_)) continue;
        backend_.paintPart(before, band_, isWanted, before_);
        backend_.paintPart(after, band_, isWanted, after_);
        grid.forEachUnder(band_, [&](std::size_t tile) {
            if (wanted[tile]) onPainted(tile);
        });
    }
}

TileComparer::TileDifference TileComparer::comparePainted(PixelBox tile, Fingerprint pair,
                                                          std::span<const PixelBox> ignored) {
    const PixelBox box = tile.flipped(band_.y1);
    const auto rowOf = [&](const Image& image, int y) {
        return image.row(y).subspan(static_cast<std::size_t>(box.x0), static_cast<std::size_t>(box.width()));
    };
    bool isSame = true;
    for (int y = box.y0; isSame && y < box.y1; ++y) isSame = haveSameColors(rowOf(before_, y), rowOf(after_, y));
    Tolerance tolerance;
    for (const PixelBox& each : ignored) {
        if (const PixelBox part = each.intersect(tile).flipped(band_.y1); !part.empty())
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
    const TileGrid grid(before.size);
    std::vector<Fingerprint> pairs = pairs_;
    std::vector<PixelBox> fromBottom;
    for (const PixelBox& box : ignored) {
        Fingerprint place = 0;
        for (const int side : {box.x0, box.y0, box.x1, box.y1}) place = combined(place, static_cast<Fingerprint>(side));
        grid.forEachUnder(fromBottom.emplace_back(box.flipped(before.size.height)), [&](std::size_t tile) {
            if (pairs[tile] != 0) pairs[tile] = combined(pairs[tile], place);
        });
    }
    ImageDifference sum;
    const auto add = [&](std::size_t tile, const TileDifference& found) {
        if (found.pixels == 0) return;
        sum.pixels += found.pixels;
        sum.largest = std::max<int>(sum.largest, found.largest);
        sum.box = sum.box.unite(grid.boxOf(tile).flipped(before.size.height));
    };
    std::vector<bool> wanted(pairs.size());
    for (std::size_t tile = 0; tile < pairs.size(); ++tile) {
        if (pairs[tile] == 0) continue;
        const TileDifference& known = slotOf(pairs[tile]);
        wanted[tile] = known.pair != pairs[tile];
        if (!wanted[tile]) add(tile, known);
    }
    paintBoth(before, after, wanted,
              [&](std::size_t tile) { add(tile, comparePainted(grid.boxOf(tile), pairs[tile], fromBottom)); });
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

    pairs.resize(grid.size());
    std::vector<Vec2> moved;
    paintBoth(before, after, wanted, [&](std::size_t tile) {
        const bool hasMoved = comparePainted(grid.boxOf(tile), pairs[tile]).largest > unnoticedLevels;
        if (hasMoved) addMovedPixels(before_, after_, band_, grid.boxOf(tile), moved);
        if (unplaced.empty()) return;
        if (hasMoved) {
            reported.insert(unplaced[tile]);
        } else {
            slotOf(unplaced[tile]) = {unplaced[tile]};
        }
    });
    return moved;
}

}  // namespace quadshot
