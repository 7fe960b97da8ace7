#pragma once

#include <optional>

#include "core/base/geometry.h"

namespace quadshot {

/// Places boxes left to right in rows, as Creator's dynamic atlas does.
class ShelfPacker {
public:
    ShelfPacker(Size page, int gap) : page_(page), gap_(gap), x_(gap), y_(gap), nextRow_(gap) {}

    /// Where the box goes, or nothing if the page is full.
    std::optional<PixelBox> place(Size size) {
        if (x_ + size.width + gap_ > page_.width) {
            x_ = gap_;
            y_ = nextRow_;
        }
        nextRow_ = std::max(nextRow_, y_ + size.height + gap_);
        if (nextRow_ > page_.height || x_ + size.width + gap_ > page_.width) return std::nullopt;
        const PixelBox box{x_, y_, x_ + size.width, y_ + size.height};
        x_ = box.x1 + gap_;
        return box;
    }

private:
    Size page_;
    int gap_;
    int x_;
    int y_;
    int nextRow_;
};

}  // namespace quadshot
