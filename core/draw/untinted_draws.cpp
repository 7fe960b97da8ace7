#include "core/draw/untinted_draws.h"

#include <algorithm>

namespace quadshot {

void UntintedDraws::simplify(DrawList& list) {
    const auto isWhite = [](const Command* command) {
        return std::ranges::all_of(command->vertices, [](const Vertex& vertex) { return vertex.color == white; });
    };
    for (Draw& draw : list.draws) {
        Material material = *draw.material;
        const bool isLargeAndPlain = draw.vertices >= fewestVertices && !material.program->customVertex &&
                                     material.program->fragment.bytes == materials_.sprite->fragment.bytes;
        if (!isLargeAndPlain || !std::ranges::all_of(list.commandsOf(draw), isWhite)) continue;
        material.program = untinted_;
        draw.material = materials_.intern(material);
    }
}

}  // namespace quadshot
