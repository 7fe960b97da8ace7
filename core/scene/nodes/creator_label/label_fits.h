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

/// A label's text at the size that it is drawn with. A label of glyph quads keeps only `fontSize` here.
struct FittedText {
    float fontSize = 0;
    float lineHeight = 0;
    /// The room that the text takes.
    Vec2 needed{};
    std::vector<FontStack::Line> lines{};
    /// What reports call its texture.
    std::string name{};
};

/// Remembers how the labels of a scene were fitted, so that equal labels and later builds do not shape them again.
class LabelFits {
public:
    /// What `fit` gave for the first label with the same text, fonts and room.
    std::shared_ptr<const FittedText> of(const CreatorLabelProps& props, Vec2 box,
                                         const std::function<FittedText()>& fit);

private:
    using Key = std::tuple<std::array<float, 6>, std::array<int, 6>, std::vector<std::shared_ptr<const FontFace>>,
                           std::shared_ptr<const BitmapFont>, std::string>;

    std::map<Key, std::shared_ptr<const FittedText>> known_;
};

}  // namespace quadshot
