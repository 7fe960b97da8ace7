#pragma once

#include <span>
#include <vector>

#include "core/assets/tile_map.h"

namespace quadshot {

/// A layer's tiles in Creator's rows and columns on the screen, which count from the bottom left. On an isometric map
/// they are half a cell apart. They decide the order of drawing and what is culled.
class TileGrid {
public:
    struct Entry {
        glm::ivec2 cell;
        /// The bottom left of its image, in the layer.
        Vec2 corner;
        std::uint32_t gidAndFlips;
    };

    TileGrid(const TileMap& map, const TileLayer& layer);

    /// In the order of drawing.
    std::span<const Entry> entries() const { return entries_; }

    /// Makes room in cellsNear() for a tile of this size and offset, y up.
    void allowFor(Vec2 size, Vec2 offset);
    /// The cells that the engine keeps for a view between two points of the layer (TiledLayer._updateViewPort).
    PixelBox cellsNear(Vec2 low, Vec2 high) const;

private:
    glm::ivec2 cellAt(Vec2 point) const;

    const TileMap& map_;
    Vec2 offset_;
    std::vector<Entry> entries_;
    /// How far tiles reach out of their cells: to the left and down, and to the right and up.
    Vec2 lowOverhang_{};
    Vec2 highOverhang_{};
};

}  // namespace quadshot
