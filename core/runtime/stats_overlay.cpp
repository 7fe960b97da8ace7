#include "core/runtime/stats_overlay.h"

#include <fmt/core.h>

#include "core/scene/geometry.h"

namespace quadshot {
namespace {

/// Three dots wide and five high: an octal digit for each row, from the top.
unsigned dotsOf(char character) {
    constexpr std::string_view characters = "0123456789ACELRSTV";
    constexpr std::array<unsigned, characters.size()> dots{075557, 026227, 071747, 071717, 055711, 074717,
                                                           074757, 071111, 075757, 075717, 025755, 074447,
                                                           074647, 044447, 065655, 034216, 072222, 055552};
    const std::size_t index = characters.find(character);
    return index == std::string_view::npos ? 0 : dots[index];
}

}  // namespace

const Command& StatsOverlay::show(std::size_t drawCalls, std::size_t vertices, Size frame, MaterialTable& materials) {
    const std::array<std::string, 2> lines{fmt::format("CALLS {}", drawCalls), fmt::format("VERTS {}", vertices)};
    GeometryPart part;
    const Vec2 dot = 4.F / frame.vector();  // two pixels, in clip space
    const auto addBox = [&](Vec2 at, Vec2 size, Color color) {
        part.addQuad({at.x * dot.x - 1, at.y * dot.y - 1, size.x * dot.x, size.y * dot.y}, {}, color);
    };

    addBox({}, Vec2(std::max(lines[0].size(), lines[1].size()) * 4 + 3, 16), black);
    for (std::size_t row = 0; row < lines.size(); ++row) {
        for (std::size_t column = 0; column < lines[row].size(); ++column) {
            for (unsigned bit = 0; bit < 15; ++bit) {
                if ((dotsOf(lines[row][column]) >> bit & 1U) != 0)
                    addBox(Vec2(column * 4 + 4 - bit % 3, row * 7 + 2 + bit / 3), Vec2(1), white);
            }
        }
    }
    vertices_ = std::move(part.vertices);
    command_.kind = CommandKind::Batch;
    command_.material = materials.intern(Material{nullptr, materials.color, noBlend});
    command_.vertices = vertices_;
    return command_;
}

}  // namespace quadshot
