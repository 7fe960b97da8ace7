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

void Surface::load(std::size_t index, Buffers buffers, Tile& tile) const {
    const int x = static_cast<int>(index) % tilesOf(size_).width * tileSide;
    const int y = static_cast<int>(index) / tilesOf(size_).width * tileSide;
    tile.box = PixelBox{x, y, x + tileSide, y + tileSide}.intersect(PixelBox::of(size_));
    std::array<Color, tileSide> cleared;
    cleared.fill(clearColor_);
    for (int row = y; row < tile.box.y1; ++row)
        std::copy_n(color_ ? &color_->at(x, row) : cleared.data(), tile.box.width(),
                    &tile.color[startOfRow(tile, row)]);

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

void showTile(const Tile& tile, std::uint8_t minAlpha, Image& picture) {
    const auto alphaBits = std::bit_cast<std::uint32_t>(Color{0, 0, 0, minAlpha});
    std::array<std::uint32_t, tileSide> pixels{};
    for (int row = tile.box.y0; row < tile.box.y1; ++row) {
        std::memcpy(pixels.data(), &tile.color[startOfRow(tile, row)], sizeof pixels);
        for (std::uint32_t& pixel : pixels) pixel |= alphaBits;
        std::memcpy(static_cast<void*>(&picture.at(tile.box.x0, picture.size().height - 1 - row)), pixels.data(),
                    static_cast<std::size_t>(tile.box.width()) * sizeof(Color));
    }
}

}  // namespace quadshot::cpu
