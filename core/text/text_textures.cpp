#include "core/text/text_textures.h"

#include "core/base/limits.h"

namespace quadshot {

Image glyphCell(const Coverage& coverage) {
    const PixelBox& box = coverage.box;
    Image cell({box.width() + 2, box.height() + 2});
    for (int y = 0; y < cell.size().height; ++y) {
        for (int x = 0; x < cell.size().width; ++x)
            cell.at(x, y) = {255, 255, 255, coverage.at(box.x0 + x - 1, box.y0 + y - 1)};
    }
    return cell;
}

GlyphSheet::GlyphSheet(std::string name, int width, double& pixelsInAllSheets)
    : texture_{std::move(name), {1, 1}, nullptr, Texture::Origin::GlyphSheet},
      packer_({width, static_cast<int>(limits::imageSide.max)}, 1),
      pixelsInAllSheets_(pixelsInAllSheets) {
    renewBitmap();
}

void GlyphSheet::renewBitmap() {
    texture_.bitmap = std::make_shared<Bitmap>([contents = contents_] {
        Image sheet(contents->size, {255, 255, 255, 0});
        for (const auto& [image, box] : contents->images) sheet.paste(image, box.x0, box.y0);
        return sheet;
    });
}

GlyphSheet::Cell GlyphSheet::cell(const std::string& key, const std::function<std::pair<Image, Vec2>()>& paint) {
    if (const auto known = cells_.find(key); known != cells_.end()) return known->second;
    auto [image, offset] = paint();
    const Vec2 size = image.size().vector();
    const std::optional<PixelBox> box = packer_.place(image.size());
    if (!box) throw InputError("over the limit \"image side\": the glyphs do not fit in one sheet");

    const Size grown{std::max(texture_.size.width, box->x1 + 1), std::max(texture_.size.height, box->y1 + 1)};
    pixelsInAllSheets_ += static_cast<double>(grown.area() - texture_.size.area());
    limits::glyphPixels.check(pixelsInAllSheets_, {});
    texture_.size = contents_->size = grown;
    contents_->images.emplace_back(std::move(image), *box);
    renewBitmap();
    return cells_[key] = {{static_cast<float>(box->x0), static_cast<float>(box->y0), size.x, size.y}, offset};
}

GlyphSheet& TextTextures::sheet(const std::string& key, const std::string& name, int width) {
    return sheets_.try_emplace(key, name, width, glyphPixels_).first->second;
}

const Texture& TextTextures::add(Texture texture) {
    checkImageSize(texture.size, {});
    limits::textureBytes.check(labelBytes_ += static_cast<double>(texture.bytes()), {});
    return wholeLabels_.emplace_back(std::move(texture));
}

}  // namespace quadshot
