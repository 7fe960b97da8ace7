#define QUADSHOT_LANES 4

#include "core/render/cpu/simd/painters.h"
#include "core/render/cpu/simd/tile_painter.h"

namespace quadshot::cpu {

std::unique_ptr<TilePainter> makeFourLanePainter() {
    return std::make_unique<lanes4::VectorTilePainter>();
}

std::unique_ptr<ShaderMachine> makeShaderMachine() {
    return std::make_unique<lanes4::VectorMachine>();
}

}  // namespace quadshot::cpu
