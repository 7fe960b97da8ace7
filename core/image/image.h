#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/base/color.h"
#include "core/base/geometry.h"

namespace quadshot {

bool haveSameColors(std::span<const Color> some, std::span<const Color> others);
void fillColors(std::span<Color> pixels, Color color);

/// An image holds RGBA pixels, top row first.
class Image {
public:
    using Memory = std::unique_ptr<void, void (*)(void*)>;

    Image() = default;
    explicit Image(Size size, Color fill = transparent) : Image(unfilled(size)) { fillColors(pixels(), fill); }
    /// Takes over a decoder's pixels.
    Image(Size size, Memory pixels) : size_(size), pixels_(std::move(pixels)) {}
    /// The caller must write every pixel.
    static Image unfilled(Size size);

    Image(const Image& other);
    Image(Image&& other) noexcept : size_(std::exchange(other.size_, {})), pixels_(std::move(other.pixels_)) {}
    Image& operator=(Image other) noexcept {
        std::swap(size_, other.size_);
        std::swap(pixels_, other.pixels_);
        return *this;
    }
    ~Image() = default;

    Size size() const { return size_; }
    std::span<Color> pixels() { return {static_cast<Color*>(pixels_.get()), size_.area()}; }
    std::span<const Color> pixels() const { return {static_cast<const Color*>(pixels_.get()), size_.area()}; }
    std::span<Color> row(int y) { return pixels().subspan(offset(0, y), static_cast<std::size_t>(size_.width)); }
    std::span<const Color> row(int y) const {
        return pixels().subspan(offset(0, y), static_cast<std::size_t>(size_.width));
    }
    Color& at(int x, int y) { return pixels()[offset(x, y)]; }
    const Color& at(int x, int y) const { return pixels()[offset(x, y)]; }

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

    /// Tells whether all its pixels have one colour.
    bool isFlat() const;

    bool operator==(const Image& other) const {
        return size_ == other.size_ && haveSameColors(pixels(), other.pixels());
    }

private:
    std::size_t offset(int x, int y) const { return Size{size_.width, y}.area() + static_cast<std::size_t>(x); }

    Size size_;
    Memory pixels_{nullptr, nullptr};
};

/// A bitmap is decoded or painted on first use, so that counting draw calls touches no pixels.
class Bitmap {
public:
    /// Bitmaps with the same steps and the same sources have the same pixels, which can be told without making them.
    struct Recipe {
        std::string steps;
        std::vector<std::shared_ptr<const Bitmap>> sources{};
    };

    explicit Bitmap(std::function<Image()> make, std::function<Recipe()> recipe = {})
        : make_(std::move(make)), recipe_(std::move(recipe)) {}
    /// This suits an atlas page, which is mostly empty. `makeTop` gives its first rows, up to and including a
    /// transparent one that stands for all the rest.
    Bitmap(std::function<Image()> makeTop, int height, std::function<Recipe()> recipe = {})
        : make_(std::move(makeTop)), recipe_(std::move(recipe)), height_(height) {}

    const Image& image() const;
    /// Gives as many of the image's rows as are needed if the last one is repeated below them.
    const Image& top() const;
    /// Frees the pixels, which are made again if they are asked for.
    void forget() const {
        top_.reset();
        whole_.reset();
    }
    int height() const { return std::max(height_, top().size().height); }
    std::optional<Recipe> recipe() const { return recipe_ ? std::optional(recipe_()) : std::nullopt; }

private:
    std::function<Image()> make_;
    std::function<Recipe()> recipe_;
    int height_ = 0;
    mutable std::optional<Image> top_;
    mutable std::optional<Image> whole_;
};

}  // namespace quadshot
