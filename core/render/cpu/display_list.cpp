#include "core/render/cpu/display_list.h"

namespace quadshot::cpu {

void DisplayList::restart(Size target) {
    states.clear();
    primitives.clear();
    outlines.clear();
    varyings.clear();
    gradients.clear();
    shaders.clear();
    tiles = tilesOf(target);
    bins.resize(tiles.area());
    for (std::vector<std::uint32_t>& bin : bins) bin.clear();
    binned = 0;
}

void DisplayList::add(const Primitive& primitive) {
    const auto index = static_cast<std::uint32_t>(primitives.size());
    primitives.push_back(primitive);
    const PixelBox& box = primitive.box;
    for (int row = box.y0 / tileSide; row * tileSide < box.y1; ++row) {
        for (int column = box.x0 / tileSide; column * tileSide < box.x1; ++column) {
            const int tile = row * tiles.width + column;
            bins[static_cast<std::size_t>(tile)].push_back(index);
            ++binned;
        }
    }
}

}  // namespace quadshot::cpu
