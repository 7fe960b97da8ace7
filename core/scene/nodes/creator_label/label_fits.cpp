#include "core/scene/nodes/creator_label/label_fits.h"

#include <algorithm>

namespace quadshot {

float sizeThatFits(float max, const std::function<bool(float)>& fits) {
    int low = 0;
    for (int high = truncateToInt(max); low < high;) {
        const int middle = (low + high + 1) / 2;
        if (fits(static_cast<float>(middle))) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return static_cast<float>(std::max(low, 1));
}

std::shared_ptr<const FittedText> LabelFits::of(const CreatorLabelProps& props, Vec2 box,
                                                const std::function<FittedText()>& fit) {
    // A side that follows the text makes no difference.
    const Vec2 room = props.sizeFor(box, Vec2(0));
    const TextShadow shadow = props.shadow.value_or(TextShadow{.offset = Vec2(0)});
    std::shared_ptr<const FittedText>& fitted = known_[Key(
        std::array{room.x, room.y, props.fontSize, props.lineHeight, props.spacing, props.outlineWidth(),
                   props.paintScale, shadow.offset.x, shadow.offset.y, shadow.blur},
        std::array<int, 6>{static_cast<int>(props.align), static_cast<int>(props.overflow), props.wraps,
                           props.cache == CreatorLabelProps::Cache::Char, props.faces.bold, props.faces.italic},
        props.faces.faces, props.bitmapFont ? props.bitmapFont->metrics : nullptr, props.text)];
    if (!fitted) fitted = std::make_shared<const FittedText>(fit());
    return fitted;
}

std::shared_ptr<const FittedText> fitOnce(const CreatorLabelProps& props, Vec2 box,
                                          const std::function<FittedText()>& fit) {
    return props.fits ? props.fits->of(props, box, fit) : std::make_shared<const FittedText>(fit());
}

}  // namespace quadshot
