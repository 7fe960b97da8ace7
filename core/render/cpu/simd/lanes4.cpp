#define QUADSHOT_LANES 4

#include "core/render/cpu/simd/painters.h"
#include "core/render/cpu/simd/tile_painter.h"

namespace quadshot::cpu {

std::unique_ptr<TilePainter> makeFourLanePainter() {
    return std::make_unique<lanes4::VectorTilePainter>();
}

}  // namespace quadshot::cpu
