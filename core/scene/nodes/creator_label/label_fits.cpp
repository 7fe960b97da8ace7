#include "core/scene/nodes/creator_label/label_fits.h"

namespace quadshot {

std::shared_ptr<const FittedText> LabelFits::of(const CreatorLabelProps& props, Vec2 box,
                                                const std::function<FittedText()>& fit) {
    // Only shrinking looks at the whole box.
    const Vec2 room = props.overflow == CreatorLabelProps::Overflow::Shrink ? box : Vec2(props.wrapLimit(box), 0);
    const float stroke = props.outline ? props.outline->size : 0;
    std::shared_ptr<const FittedText>& fitted = known_[Key(
        std::array{room.x, room.y, props.fontSize, props.lineHeight, props.spacing, stroke},
        std::array<int, 6>{static_cast<int>(props.align), static_cast<int>(props.overflow), props.wraps,
                           props.cache == CreatorLabelProps::Cache::Char, props.faces.bold, props.faces.italic},
        props.faces.faces, props.bitmapFont ? props.bitmapFont->metrics : nullptr, props.text)];
    if (!fitted) fitted = std::make_shared<const FittedText>(fit());
    return fitted;
}

}  // namespace quadshot
