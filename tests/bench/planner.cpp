#include <cmath>

#include <benchmark/benchmark.h>
#include <glm/ext/matrix_clip_space.hpp>

#include "core/draw/optimizer.h"

namespace quadshot {
namespace {

/// Plans 32-pixel quads of four materials: scattered over the frame, or all overlapping in its middle.
void planQuads(benchmark::State& state, float spread) {
    const auto count = static_cast<std::uint32_t>(state.range(0));
    MaterialTable materials;
    const std::array<Texture, 4> textures{};
    std::vector<std::array<Vertex, 4>> quads(count);
    std::vector<Command> commands(count);
    Plan plan{
        {1280, 720}, {{glm::ortho(0.F, 1280.F, 0.F, 720.F), {0, 0, 1280, 720}}}, {}, {{.state = {}, .count = count}}};
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2 scatter(std::fmod(i * 0.7548776662, 1) - 0.5, std::fmod(i * 0.5698402910, 1) - 0.5);
        const Vec2 corner = Vec2(624, 344) + scatter * Vec2(1248, 688) * spread;
        for (unsigned k = 0; k < 4; ++k) quads[i][k].position = Vec3(corner + 32.F * Vec2(k / 2, 1 - k % 2), 0);
        commands[i] = {.material = materials.intern(Material{&textures[i % 4], materials.sprite}),
                       .vertices = quads[i],
                       .engineIndexCount = 6};
        plan.commands.push_back(&commands[i]);
    }
    while (state.KeepRunning()) benchmark::DoNotOptimize(optimize(plan));
}

BENCHMARK_CAPTURE(planQuads, scattered, 1.F)->Arg(10'000)->Arg(100'000);
BENCHMARK_CAPTURE(planQuads, overlapping, 0.02F)->Arg(10'000)->Arg(100'000);

}  // namespace
}  // namespace quadshot
