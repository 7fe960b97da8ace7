#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <set>
#include <span>
#include <unordered_set>
#include <vector>

#include "core/compare/tile_prints.h"
#include "core/image/compare.h"
#include "core/render/backend.h"

namespace quadshot {

/// A colour channel may move by this much in a change that counts as keeping the picture.
constexpr int unnoticedLevels = 2;

/// Compares pairs of frames. It paints only the tiles that are drawn differently in the two, and in a way that it has
/// not compared before.
class TileComparer {
public:
    explicit TileComparer(Backend& backend) : backend_(backend) {}

    /// It gives what painting both whole would give, but the box is one of whole tiles.
    ImageDifference compare(const DrawList& before, const DrawList& after);
    /// Compares the frames of the last compare() again, which have one size, and leaves out the pixels in some boxes.
    /// The rows of those count from the top.
    ImageDifference compareOutside(const DrawList& before, const DrawList& after, std::span<const PixelBox> ignored);

    /// Gives the centres of the pixels that noticeably move once the `packed` textures are on pages, with y up. It is
    /// for a search, and proves nothing: a tile that stayed once is taken to stay wherever on a page they lie.
    /// It leaves out the tiles that are in `reported`, and adds those that it gives.
    std::vector<Vec2> findMovedPixels(const DrawList& before, const DrawList& after,
                                      const std::set<const Texture*>& packed,
                                      std::unordered_set<Fingerprint>& reported);

private:
    struct TileDifference {
        Fingerprint pair = 0;
        std::uint16_t pixels = 0;
        std::uint8_t largest = 0;
    };

    /// Gives the fingerprint of each pair of tiles, which is 0 if the two are the same, and none if that is not known.
    std::vector<Fingerprint> pairUp(const DrawList& before, const DrawList& after);
    TileDifference& slotOf(Fingerprint pair);
    /// Calls `onPainted` for each wanted tile, while `before_` and `after_` hold it.
    void paintBoth(const DrawList& before, const DrawList& after, const std::vector<bool>& wanted,
                   const std::function<void(std::size_t tile)>& onPainted);
    /// The rows of all these boxes count from the bottom.
    TileDifference comparePainted(PixelBox tile, Fingerprint pair, std::span<const PixelBox> ignored = {});

    Backend& backend_;
    TileFingerprints fingerprints_;
    /// A newer result takes the slot of an older one, so that memory does not grow with the project.
    std::vector<TileDifference> known_;
    /// These are of the frames of the last compare().
    std::vector<Fingerprint> pairs_;
    /// The two pictures hold only this band of the frame, which saves memory where the back end can paint parts.
    PixelBox band_;
    Image before_;
    Image after_;
};

}  // namespace quadshot
