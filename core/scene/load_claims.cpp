#include "core/scene/load_claims.h"

#include <unordered_map>

#include <fmt/core.h>

namespace quadshot {

void LoadClaims::settle(RenderContext& context, std::size_t bufferSize, bool sharesOneBuffer) {
    std::ranges::stable_sort(atlas_, {}, [](const auto& claim) { return claim.first; });
    for (const auto& [phase, geometry] : atlas_) context.binder.reserve(*geometry);

    std::ranges::stable_sort(vertices_, {}, &VertexClaim::phase);
    std::vector<std::size_t> used;
    // Buffers only fill up, so one that had no room for a count is not asked again.
    std::unordered_map<std::size_t, std::size_t> firstWithRoom;
    for (const auto& [phase, node, count] : vertices_) {
        if (count > bufferSize) {
            context.tree[node].buffer = noBuffer;
            context.warn(Warning::NotDrawn, node,
                         fmt::format("it needs {} vertices and a vertex buffer holds {}, so the engine does not draw "
                                     "it; raise BATCHER2D_MEM_INCREMENT",
                                     count, bufferSize));
            continue;
        }
        if (sharesOneBuffer) continue;
        std::size_t& buffer = firstWithRoom[count];
        while (buffer < used.size() && used[buffer] + count > bufferSize) ++buffer;
        if (buffer == used.size()) used.push_back(0);
        used[buffer] += count;
        // Only neighbours are compared, so the numbers may wrap round.
        context.tree[node].buffer = static_cast<std::uint16_t>(buffer % noBuffer);
    }
}

}  // namespace quadshot
