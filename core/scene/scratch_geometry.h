#pragma once

#include "core/scene/geometry_context.h"
#include "core/text/text_textures.h"

namespace quadshot {

/// For geometry that is made only to be measured. What there is to warn of is said when the node is built.
struct ScratchGeometry {
    explicit ScratchGeometry(const EngineProfile& engine)
        : context{.engine = engine,
                  .materials = materials,
                  .textTextures = textures,
                  .warn = [](Warning /*kind*/, const std::string& /*message*/) {}} {}

    MaterialTable materials;
    TextTextures textures;
    GeometryContext context;
};

}  // namespace quadshot
