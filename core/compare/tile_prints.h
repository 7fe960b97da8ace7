#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string_view>
#include <vector>

#include "core/draw/draw_list.h"

namespace quadshot {

/// This is a 64-bit hash, which stands for what was hashed.
using Fingerprint = std::uint64_t;

Fingerprint combined(Fingerprint first, Fingerprint second);
Fingerprint fingerprintOf(std::string_view text);

/// Cuts a frame into squares, which it numbers row by row from the bottom left.
class TileGrid {
public:
    static constexpr int side = 64;

    explicit TileGrid(Size frame) : frame_(frame), columns_((frame.width + side - 1) / side) {}

    std::size_t size() const { return Size{columns_, (frame_.height + side - 1) / side}.area(); }
    /// Its rows count from the bottom.
    PixelBox boxOf(std::size_t tile) const {
        const int x = static_cast<int>(tile) % columns_ * side;
        const int y = static_cast<int>(tile) / columns_ * side;
        return PixelBox{x, y, x + side, y + side}.intersect(PixelBox::of(frame_));
    }

    template <typename Callback>
    void forEachUnder(PixelBox box, Callback callback) const {
        box = box.intersect(PixelBox::of(frame_));
        if (box.empty()) return;
        for (int row = box.y0 / side; row * side < box.y1; ++row) {
            for (int column = box.x0 / side; column * side < box.x1; ++column)
                callback(Size{columns_, row}.area() + static_cast<std::size_t>(column));
        }
    }

private:
    Size frame_;
    int columns_;
};

/// Hashes all that decides the pixels of each tile. Tiles with one fingerprint have the same pixels, whichever scene
/// they come from and however it was batched.
class TileFingerprints {
public:
    /// It gives none if the frame has a render texture or an overlay. A texture in `marked` counts as another one.
    std::vector<Fingerprint> of(const DrawList& list, const std::set<const Texture*>& marked = {});

private:
    Fingerprint ofBitmap(const std::shared_ptr<const Bitmap>& bitmap);
    Fingerprint ofTexture(const Texture* texture);
    Fingerprint ofMaterial(const Material& material);

    std::map<std::weak_ptr<const Bitmap>, Fingerprint, std::owner_less<>> bitmaps_;
    /// The bitmaps that are gone are dropped when there are this many.
    std::size_t bitmapsToSweep_ = 0;
    /// These two are good for one list only, as another may have new things at the same addresses.
    std::map<const Material*, Fingerprint> materials_;
    std::map<const Program*, Fingerprint> programs_;
    /// These have no pointers left in them.
    std::map<Material, Fingerprint> plainMaterials_;
};

}  // namespace quadshot
