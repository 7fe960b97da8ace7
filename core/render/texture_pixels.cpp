#include "core/render/texture_pixels.h"

#include <optional>
#include <set>
#include <vector>

#include "core/image/parallel_bitmaps.h"
#include "core/render/unseen_draws.h"

namespace quadshot {

/// Atlas pages are put together on all cores, once their parts are there.
void makeTexturePixels(const DrawList& list) {
    std::set<const Bitmap*> seen;
    std::vector<const Bitmap*> pages;
    const auto add = [&](const Texture& texture) {
        if (!texture.bitmap || !seen.insert(texture.bitmap.get()).second) return;
        if (texture.origin != Texture::Origin::AtlasPage) {
            texture.bitmap->top();
        } else if (const std::optional<Bitmap::Recipe> recipe = texture.bitmap->recipe()) {
            for (const auto& part : recipe->sources) part->top();
            pages.push_back(texture.bitmap.get());
        }
    };
    for (const Draw& draw : list.draws) {
        if (!isLargeAndUnseen(list, draw)) draw.material->forEachTexture(add);
    }
    makeOnAllCores(pages);
}

}  // namespace quadshot
