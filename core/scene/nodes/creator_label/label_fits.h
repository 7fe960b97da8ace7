#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <tuple>
#include <vector>

#include "core/scene/nodes/creator_label/creator_label.h"

namespace quadshot {

/// This is a label's text as it is painted, in pixels of its canvas. A label of glyph quads keeps only `fontSize` here.
struct FittedText {
    float fontSize = 0;
    float lineHeight = 0;
    /// A unit of the node covers this many pixels of the canvas.
    float scale = 1;
    /// This is the canvas's size before the engine limits it.
    Vec2 canvas{};
    /// The text takes this much room, in the node's units.
    Vec2 needed{};
    std::vector<std::u32string> lines{};
    std::vector<FontStack::Line> shaped{};
    /// This is the first word that the end of a line cuts, if any.
    std::string cutWord{};
    /// Reports give its texture this name.
    std::string name{};
};

/// Searches as the engine does for the largest whole font size up to `max` that fits. It gives at least 1.
float sizeThatFits(float max, const std::function<bool(float)>& fits);

/// Remembers how the labels of a scene were fitted, so that equal labels and later builds do not shape them again.
class LabelFits {
public:
    /// Returns what `fit` gave for the first label with the same text, fonts and room.
    std::shared_ptr<const FittedText> of(const CreatorLabelProps& props, Vec2 box,
                                         const std::function<FittedText()>& fit);

private:
    using Key = std::tuple<std::array<float, 10>, std::array<int, 6>, std::vector<std::shared_ptr<const FontFace>>,
                           std::shared_ptr<const BitmapFont>, std::string>;

    std::map<Key, std::shared_ptr<const FittedText>> known_;
};

/// Goes through the label's LabelFits, if it has one.
std::shared_ptr<const FittedText> fitOnce(const CreatorLabelProps& props, Vec2 box,
                                          const std::function<FittedText()>& fit);

}  // namespace quadshot
