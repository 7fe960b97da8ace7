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

/// A label's text as it is painted, in pixels of its canvas. A label of glyph quads keeps only `fontSize` here.
struct FittedText {
    float fontSize = 0;
    float lineHeight = 0;
    /// Pixels of the canvas to a unit of the node.
    float scale = 1;
    /// The canvas, before the engine limits its size.
    Vec2 canvas{};
    /// The room that the text takes, in the node's units.
    Vec2 needed{};
    std::vector<std::u32string> lines{};
    std::vector<FontStack::Line> shaped{};
    /// The first word that the end of a line cuts, if any.
    std::string cutWord{};
    /// What reports call its texture.
    std::string name{};
};

/// The engine's search for the largest whole font size up to `max` that fits. It gives at least 1.
float sizeThatFits(float max, const std::function<bool(float)>& fits);

/// Remembers how the labels of a scene were fitted, so that equal labels and later builds do not shape them again.
class LabelFits {
public:
    /// What `fit` gave for the first label with the same text, fonts and room.
    std::shared_ptr<const FittedText> of(const CreatorLabelProps& props, Vec2 box,
                                         const std::function<FittedText()>& fit);

private:
    using Key = std::tuple<std::array<float, 10>, std::array<int, 6>, std::vector<std::shared_ptr<const FontFace>>,
                           std::shared_ptr<const BitmapFont>, std::string>;

    std::map<Key, std::shared_ptr<const FittedText>> known_;
};

/// Through the label's LabelFits, if it has one.
std::shared_ptr<const FittedText> fitOnce(const CreatorLabelProps& props, Vec2 box,
                                          const std::function<FittedText()>& fit);

}  // namespace quadshot
