#define QUADSHOT_LANES 1

#include "core/render/cpu/simd/painters.h"
#include "core/render/cpu/simd/tile_painter.h"

namespace quadshot::cpu {

std::unique_ptr<TilePainter> makeOneLanePainter() {
    return std::make_unique<lanes1::VectorTilePainter>();
}

Word evaluateOne(interpreter::Op op, Word a, Word b, Word c) {
    std::array registers{a, b, c};
    lanes1::arithmetic.at(static_cast<std::size_t>(op))({.operands = {{{0}, {1}, {2}}}}, registers.data(), 1);
    return registers[0];
}

}  // namespace quadshot::cpu
