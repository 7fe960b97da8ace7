#include "core/image/orientation.h"

#include <utility>

namespace quadshot {

Size uprightSize(Size stored, Orientation orientation) {
    return orientation >= Orientation::LeftTop ? Size{stored.height, stored.width} : stored;
}

Image upright(Image stored, Orientation orientation) {
    using enum Orientation;
    if (orientation == TopLeft) return stored;
    const bool transposes = orientation >= LeftTop;
    const bool mirrorsX =
        orientation == TopRight || orientation == BottomRight || orientation == RightTop || orientation == RightBottom;
    const bool mirrorsY = orientation == BottomRight || orientation == BottomLeft || orientation == RightBottom ||
                          orientation == LeftBottom;
    const Size size = uprightSize(stored.size(), orientation);
    Image turned(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            turned.at(mirrorsX ? size.width - 1 - x : x, mirrorsY ? size.height - 1 - y : y) =
                transposes ? stored.at(y, x) : stored.at(x, y);
        }
    }
    return turned;
}

}  // namespace quadshot
