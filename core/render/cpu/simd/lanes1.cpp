#define QUADSHOT_LANES 1

#include "core/render/cpu/simd/painters.h"
#include "core/render/cpu/simd/tile_painter.h"

namespace quadshot::cpu {

std::unique_ptr<TilePainter> makeOneLanePainter() {
    return std::make_unique<lanes1::VectorTilePainter>();
}

}  // namespace quadshot::cpu
