#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

/// RGBA pixels, top row first.
class Image {
public:
    Image() = default;
    explicit Image(Size size, Color fill = transparent) : size_(size), pixels_(size.area(), fill) {}

    Size size() const { return size_; }
    std::span<Color> pixels() { return pixels_; }
    std::span<const Color> pixels() const { return pixels_; }
    Color& at(int x, int y) { return pixels_[offset(x, y)]; }
    const Color& at(int x, int y) const { return pixels_[offset(x, y)]; }

    /// Copies `source` with its top left at (x, y), and repeats its edge pixels `bleed` times around it.
    void paste(const Image& source, int x, int y, int bleed = 0);
    Image cropped(PixelBox box) const;
    void flipRows();
    /// Multiplies colour by alpha as Cocos2d-x does on loading a PNG.
    void premultiply();
    void unpremultiply();
    void makeOpaque();
    /// Gives each clear pixel the colour of the first of its eight neighbours that is not clear, as Creator 3 does on
    /// import.
    void bleedColor();

    /// Whether all its pixels have one colour.
    bool isFlat() const;

    bool operator==(const Image&) const = default;

private:
    std::size_t offset(int x, int y) const { return Size{size_.width, y}.area() + static_cast<std::size_t>(x); }

    Size size_;
    std::vector<Color> pixels_;
};

/// An image that is decoded or painted on first use, so that counting draw calls touches no pixels.
class Bitmap {
public:
    explicit Bitmap(std::function<Image()> make) : make_(std::move(make)) {}

    const Image& image() const {
        if (!image_) image_ = make_();
        return *image_;
    }

private:
    std::function<Image()> make_;
    mutable std::optional<Image> image_;
};

}  // namespace quadshot
