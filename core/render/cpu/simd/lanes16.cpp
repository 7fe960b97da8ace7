#ifdef __x86_64__
#define QUADSHOT_LANES 16

#include "core/render/cpu/simd/painters.h"
#include "core/render/cpu/simd/tile_painter.h"

namespace quadshot::cpu {

std::unique_ptr<TilePainter> makeSixteenLanePainter() {
    return std::make_unique<lanes16::VectorTilePainter>();
}

}  // namespace quadshot::cpu

#endif
