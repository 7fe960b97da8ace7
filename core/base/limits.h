#pragma once

#include <cstdint>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/base/geometry.h"

namespace quadshot {

struct Limit {
    std::string_view name;
    std::int64_t max;

    bool allows(double amount) const { return amount <= static_cast<double>(max); }
    /// Throws an InputError that names the limit if `amount` is over it.
    template <typename Number>
    void check(Number amount, const SourceLocation& location) const {
        if (!allows(static_cast<double>(amount))) refuse(static_cast<double>(amount), location);
    }
    [[noreturn]] void refuse(double amount, const SourceLocation& location) const;
};

/// Each is listed in docs/limits.md, which a test compares with this file.
namespace limits {

constexpr Limit fileBytes{"file bytes", 128 << 20};
constexpr Limit xmlBytes{"XML bytes", 32 << 20};
constexpr Limit jsonValues{"JSON values", 8'000'000};
constexpr Limit jsonDepth{"JSON nesting", 3'200};
constexpr Limit treeDepth{"tree depth", 1'500};
constexpr Limit templateChain{"templates in a chain", 100};
constexpr Limit nodes{"nodes", 2'000'000};
constexpr Limit creatorNodes{"Creator nodes", 200'000};
constexpr Limit creatorObjects{"Creator nodes and components", 2'000'000};
constexpr Limit nestedFiles{"nested Studio files in a chain", 100};
constexpr Limit studioTables{"tables of a Studio file", 2'000'000};
constexpr Limit timelineWork{"work of Studio timelines", 100'000'000};
constexpr Limit stateChain{"states in a chain", 100};
constexpr Limit stateWork{"work of a state", 100'000'000};
constexpr Limit dumpTextures{"textures of a dump", 10'000};
constexpr Limit hiddenCases{"hidden subtrees", 10'000};
constexpr Limit clipKeys{"keys of a clip", 1'000'000};
constexpr Limit clipTracks{"playing tracks", 200'000};
constexpr Limit pictureKeys{"keys that change a picture", 2'000'000};
constexpr Limit looks{"pictures made by clips", 200'000};
constexpr Limit vertices{"vertices", 16'000'000};
constexpr Limit circleSegments{"circle segments", 100'000};
constexpr Limit polygonCorners{"polygon corners", 30'000};
constexpr Limit imageSide{"image side", 16'384};
constexpr Limit imagePixels{"image pixels", 8'192 * 8'192};
constexpr Limit textureBytes{"texture bytes", 1 << 30};
constexpr Limit inflatedBytes{"inflated bytes", 64 << 20};
constexpr Limit tiles{"tiles", 4'000'000};
constexpr Limit materials{"materials", 10'000};
constexpr Limit effectBytes{"effect bytes", 1 << 20};
constexpr Limit effectPasses{"passes in an effect", 100};
constexpr Limit effectIncludes{"includes in a shader", 100};
constexpr Limit macroWork{"work of a shader's macros", 100'000};
constexpr Limit shaderStatement{"length of a shader's statement", 10'000};
constexpr Limit shaderNesting{"nesting of a shader", 1'000};
constexpr Limit shaderCalls{"calls in a shader", 4'000};
constexpr Limit shaderStruct{"members of a shader's struct", 1'000};
constexpr Limit shaderDepth{"nested calls and loops of a shader", 200};
constexpr Limit shaderOperations{"operations of a shader", 2'000'000};
constexpr Limit shaderValues{"values that a shader holds", 50'000};
/// At about twice this, a chain of calls of `sin` overflows llvmpipe's stack.
constexpr Limit inlinedShader{"size of an inlined shader", 40'000};
/// All the loops of one vertex or pixel count together. llvmpipe silently ends them after 65,535 rounds.
constexpr Limit shaderRounds{"rounds of a shader's loops", 65'000};
constexpr Limit autoAtlasFrames{"frames in an auto atlas", 10'000};
constexpr Limit particles{"particles", 1'000'000};
constexpr Limit skeletonParts{"parts of a skeleton", 10'000};
constexpr Limit skeletonPictures{"pictures of a skeleton", 200'000};
constexpr Limit skeletonValues{"values of a binary skeleton", 8'000'000};
constexpr Limit skeletonName{"name in a skeleton", 1'000};
constexpr Limit clipCorners{"corners of a skeleton's clip", 1'000};
constexpr Limit poseWork{"work of posing", 20'000'000};
constexpr Limit armatureDepth{"nested armatures", 100};
constexpr Limit glyphs{"glyphs in a label", 100'000};
constexpr Limit fontSize{"font size", 2'048};
constexpr Limit glyphPixels{"glyph pixels", 4'096 * 8'192};
constexpr Limit actionSteps{"action steps", 8'000'000};
constexpr Limit actionDepth{"action nesting", 100};
constexpr Limit cameras{"cameras", 32};
constexpr Limit clipDepth{"nested clips", 8};
constexpr Limit frames{"frames", 1'000'000};
constexpr Limit shards{"shards", 10'000};
constexpr Limit magnitude{"number size", 1'000'000'000};

}  // namespace limits

/// Compares an image, a texture or a frame with the side and area limits.
void checkImageSize(Size size, const SourceLocation& location);

}  // namespace quadshot
