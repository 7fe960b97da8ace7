#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/draw/texture.h"
#include "core/image/shelf_packer.h"
#include "core/text/canvas_text.h"

namespace quadshot {

/// This one texture holds the letters of all labels with Cache Mode CHAR. They are painted when it is first drawn.
class CharSheet {
public:
    explicit CharSheet(int side);

    /// Gives the texels of a character, with `margin` around it. It gives nothing if the character is new and the sheet
    /// is full. `style` has no lines, and `styleKey` tells it from other styles.
    std::optional<Rect> cell(char32_t code, const std::string& styleKey, const CanvasText& style, float margin);

    const Texture& texture() const { return texture_; }

private:
    /// A bitmap is painted once, and back ends keep what they have made of it.
    void renewBitmap();

    using Letters = std::vector<std::pair<CanvasText, PixelBox>>;

    Texture texture_;
    ShelfPacker packer_;
    std::shared_ptr<Letters> letters_ = std::make_shared<Letters>();
    std::map<std::string, std::map<char32_t, std::optional<Rect>>> cells_;
};

}  // namespace quadshot
