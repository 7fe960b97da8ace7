#pragma once

#include <memory>

#include "core/render/cpu/tile.h"

namespace quadshot::cpu {

/// Plain scalar code.
std::unique_ptr<TilePainter> makeOneLanePainter();
/// The 128 bits that the build's own target has: SSE2, NEON or WebAssembly's SIMD.
std::unique_ptr<TilePainter> makeFourLanePainter();
/// These exist only on x86-64, and need AVX2 and AVX-512.
std::unique_ptr<TilePainter> makeEightLanePainter();
std::unique_ptr<TilePainter> makeSixteenLanePainter();

}  // namespace quadshot::cpu
