#include "core/render/cpu/tile.h"

#include "core/render/cpu/simd/painters.h"

namespace quadshot::cpu {

std::vector<VectorWidth> vectorWidths() {
    std::vector<VectorWidth> widths{{1, makeOneLanePainter}, {4, makeFourLanePainter}};
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return widths;
    widths.push_back({8, makeEightLanePainter});
    if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
        widths.push_back({16, makeSixteenLanePainter});
#endif
    return widths;
}

}  // namespace quadshot::cpu
