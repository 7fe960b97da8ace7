#include "core/render/cpu/surface.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace quadshot::cpu {
namespace {

std::size_t startOfRow(const Tile& tile, int y) {
    return static_cast<std::size_t>(y - tile.box.y0) * tileStride;
}

}  // namespace

Image& Surface::color() {
    if (!color_) color_.emplace(size_, clearColor_);
    return *color_;
}

void Surface::allocate(Buffers buffers) {
    color();
    if (buffers.stencil) stencil_.resize(tilesOf(size_).area());
    if (buffers.depth) depth_.resize(tilesOf(size_).area());
}

PixelBox Surface::boxOf(std::size_t tile) const {
    const int x = static_cast<int>(tile) % tilesOf(size_).width * tileSide;
    const int y = static_cast<int>(tile) / tilesOf(size_).width * tileSide;
    return PixelBox{x, y, x + tileSide, y + tileSide}.intersect(PixelBox::of(size_));
}

void Surface::load(std::size_t index, Buffers buffers, Tile& tile) const {
    tile.box = boxOf(index);
    if (!color_) fillColors(tile.color, clearColor_);
    for (int row = tile.box.y0; color_ && row < tile.box.y1; ++row)
        std::copy_n(&color_->at(tile.box.x0, row), tile.box.width(), &tile.color[startOfRow(tile, row)]);

    if (buffers.stencil) tile.stencil = stencil_.empty() ? StencilPlanes{} : stencil_[index];
    if (!buffers.depth) return;
    if (depth_.empty() || !depth_[index]) {
        tile.depth.fill(farthestDepth);
    } else {
        tile.depth = *depth_[index];
    }
}

void Surface::store(std::size_t index, Buffers buffers, const Tile& tile) {
    QUADSHOT_ASSERT(color_);
    for (int row = tile.box.y0; row < tile.box.y1; ++row)
        std::copy_n(&tile.color[startOfRow(tile, row)], tile.box.width(), &color_->at(tile.box.x0, row));
    if (buffers.stencil) stencil_[index] = tile.stencil;
    if (buffers.depth) depth_[index] = std::make_unique<TileBuffer<float>>(tile.depth);
}

void showRow(const Color* from, std::uint8_t minAlpha, std::span<Color> row) {
    const auto alphaBits = std::bit_cast<std::uint32_t>(Color{0, 0, 0, minAlpha});
    // The pixels are handled as words, so that the loop is vectorised.
    for (Color& shown : row) {
        std::uint32_t pixel = 0;
        std::memcpy(&pixel, from++, sizeof pixel);
        pixel |= alphaBits;
        std::memcpy(static_cast<void*>(&shown), &pixel, sizeof pixel);
    }
}

void showTile(const Tile& tile, std::uint8_t minAlpha, int topRow, Image& picture) {
    const PixelBox box = tile.box;
    for (int row = box.y0; row < box.y1; ++row) {
        showRow(&tile.color[startOfRow(tile, row)], minAlpha,
                {&picture.at(box.x0, topRow - row), static_cast<std::size_t>(box.width())});
    }
}

}  // namespace quadshot::cpu
