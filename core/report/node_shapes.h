#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/footprint.h"
#include "core/base/json.h"
#include "core/draw/reach.h"
#include "core/import/loader.h"

namespace quadshot {

/// Tells the frame debugger where each node draws, in image pixels: an SVG path around it, and its triangles with the
/// alpha of their textures. The page works out from these which nodes paint one pixel, so no node is painted alone
/// here.
class NodeShapes {
public:
    explicit NodeShapes(const LoadedScene& scene)
        : scene_(scene), list_(scene.director.frame().list), clips_(list_.size) {}

    /// Sets the "nodes" of a draw's data, and its "fill" if it draws on the frame. Call it for each draw in turn.
    void describe(const Draw& draw, Json& json);
    /// Sets the "alphaMaps" that the draws refer to, and the "clears" between them.
    void finish(Json& data) const;

private:
    struct AlphaUse {
        const Texture* texture = nullptr;
        std::optional<float> threshold;
        /// It is around all the texels that triangles on the frame read.
        PixelBox part;
    };

    /// Gives none if the draw's texels do not decide where it paints.
    std::optional<std::size_t> alphaMapFor(const Draw& draw);
    std::string outline(Commands commands, const Footprint& footprint);
    /// Gives null for lines, and once the room for triangles is spent. The page then goes by the outline.
    Json triangles(const Draw& draw, Commands commands, const PixelBox& open, std::optional<std::size_t> alphaMap);

    const LoadedScene& scene_;
    const DrawList& list_;
    ClipTracker clips_;
    std::vector<AlphaUse> alphaUses_;
    std::map<std::pair<const Texture*, std::optional<float>>, std::size_t> alphaIndices_;
    std::size_t listed_ = 0;
    std::size_t outlineBytes_ = 0;
    std::size_t triangles_ = 0;
};

}  // namespace quadshot
