#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>

#include "core/assets/font_face.h"
#include "core/draw/texture.h"
#include "core/image/shelf_packer.h"
#include "core/text/char_sheet.h"

namespace quadshot {

/// The cell is white, with the coverage as alpha and a clear margin of one pixel.
Image glyphCell(const Coverage& coverage);

/// This is a texture that grows as glyphs are added.
class GlyphSheet {
public:
    GlyphSheet(std::string name, int width, double& pixelsInAllSheets);

    struct Cell {
        Rect texels;
        Vec2 offset{};
    };
    /// Tells where the cell called `key` is. `paint` makes it the first time, with its top left's offset from the pen.
    Cell cell(const std::string& key, const std::function<std::pair<Image, Vec2>()>& paint);

    const Texture& texture() const { return texture_; }

private:
    struct Contents {
        Size size{1, 1};
        std::vector<std::pair<Image, PixelBox>> images;
    };

    /// A bitmap is painted once, and back ends keep what they have made of it.
    void renewBitmap();

    Texture texture_;
    ShelfPacker packer_;
    std::shared_ptr<Contents> contents_ = std::make_shared<Contents>();
    std::map<std::string, Cell> cells_;
    double& pixelsInAllSheets_;
};

/// This holds the textures that a scene's labels make.
class TextTextures {
public:
    /// `key` tells sheets apart, and `name` is what reports show.
    GlyphSheet& sheet(const std::string& key, const std::string& name, int width);
    CharSheet& charSheet(int side) { return charSheet_ ? *charSheet_ : charSheet_.emplace(side); }
    const Texture& add(Texture texture);

private:
    std::map<std::string, GlyphSheet> sheets_;
    std::optional<CharSheet> charSheet_;
    std::deque<Texture> wholeLabels_;
    double glyphPixels_ = 0;
    double labelBytes_ = 0;
};

}  // namespace quadshot
