#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/base/source.h"
#include "core/scene/effect/pass_state.h"

namespace quadshot {

/// These are the values of macros. Each is a number or a word, and true is 1.
using Defines = std::map<std::string, std::string>;

/// This holds what an .effect file of either version of Creator says.
struct EffectFile {
    /// This is a CCProgram block, without its comments.
    struct Block {
        std::string text;
        int firstLine = 1;
    };

    struct Property {
        std::vector<float> value;
        /// The property sets this uniform, or some of its parts, as in "params.xy".
        std::string target;
        /// A sampler's value names one of the engine's textures.
        std::string word{};
        /// The colour that a material gives it is squared.
        bool isLinear = false;
    };

    struct Pass {
        /// This is a block's name, perhaps with ":" and the function that stands for main.
        std::string vertex;
        std::string fragment;
        std::map<std::string, Property> properties{};
        PassState state{};
        /// They take the place of the material's.
        Defines macros{};
        /// The pass is left out unless the material sets this macro.
        std::string switchedOnBy{};
        /// The pass also takes the material's values for this other pass.
        std::optional<std::size_t> propertyIndex{};
        /// A 2D node is drawn only in Creator 2's opaque stage, and in Creator 3's default phase.
        bool isDrawn = true;
        TextPosition writtenAt{};
    };

    std::string file;
    std::vector<std::vector<Pass>> techniques;
    std::map<std::string, Block> blocks;
};

EffectFile readEffectFile(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
