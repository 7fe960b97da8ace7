#pragma once

#include <memory>
#include <optional>
#include <span>

#include "core/render/cpu/tile.h"

namespace quadshot::cpu {

/// A surface is the frame or a render texture. Each of its buffers is made when something is first stored in it.
class Surface {
public:
    /// This says which buffers besides the colour a display list reads or writes.
    struct Buffers {
        bool stencil = false;
        bool depth = false;
    };

    Surface(Size size, Color clearColor) : size_(size), clearColor_(clearColor) {}

    Size size() const { return size_; }
    Buffers has() const { return {.stencil = !stencil_.empty(), .depth = !depth_.empty()}; }
    PixelBox boxOf(std::size_t tile) const;
    /// The bottom row comes first.
    Image& color();

    /// Call it before any store(), from one thread.
    void allocate(Buffers buffers);
    /// Different threads may load and store different tiles.
    void load(std::size_t index, Buffers buffers, Tile& tile) const;
    void store(std::size_t index, Buffers buffers, const Tile& tile);

private:
    Size size_;
    Color clearColor_;
    std::optional<Image> color_;
    /// These have an entry for each tile.
    std::vector<StencilPlanes> stencil_;
    std::vector<std::unique_ptr<TileBuffer<float>>> depth_;
};

/// Copies pixels of the frame to a row of a picture.
void showRow(const Color* from, std::uint8_t minAlpha, std::span<Color> row);
/// Copies a tile of the frame to its place in a picture, which starts with the frame's row `topRow` and goes down.
void showTile(const Tile& tile, std::uint8_t minAlpha, int topRow, Image& picture);

}  // namespace quadshot::cpu
