#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"
#include "core/draw/material.h"

namespace quadshot {

/// What an .effect file of Creator 2 says.
struct EffectFile {
    /// A CCProgram block, without its comments.
    struct Block {
        std::string text;
        int firstLine = 1;
    };

    struct Property {
        std::vector<float> value;
        /// The uniform that it sets, perhaps with some of its parts, as in "params.xy".
        std::string target;
    };

    struct Pass {
        /// A block's name, perhaps with ":" and the function that stands for main.
        std::string vertex;
        std::string fragment;
        std::map<std::string, Property> properties{};
        Blend blend = noBlend;
        RasterState raster{.cull = RasterState::Cull::Back};
        /// A camera draws only the opaque stage, unless a script asks for more.
        bool isDrawn = true;
        TextPosition writtenAt{};
    };

    std::string file;
    std::vector<std::vector<Pass>> techniques;
    std::map<std::string, Block> blocks;
};

EffectFile readEffectFile(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
