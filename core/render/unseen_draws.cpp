#include "core/render/unseen_draws.h"

#include <algorithm>
#include <cstddef>

#include "core/draw/reach.h"

namespace quadshot {

bool isLargeAndUnseen(const DrawList& list, const Draw& draw) {
    constexpr std::size_t largeTexturePixels = 500'000;
    const Texture* texture = draw.material->texture;
    if (texture == nullptr || texture->size.area() < largeTexturePixels) return false;
    const View& view = list.views[draw.state.view];
    return draw.state.stencil.drawsColor() && std::ranges::none_of(list.commandsOf(draw), [&](const Command* command) {
               return pixelsReached(*command, view).overlaps(view.viewport);
           });
}

}  // namespace quadshot
