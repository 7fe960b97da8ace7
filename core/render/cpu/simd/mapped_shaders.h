#pragma once

#include <algorithm>

#include "core/render/cpu/display_list.h"
#include "core/render/cpu/simd/channels.h"

QUADSHOT_BEGIN_VECTOR_CODE

// A shader gives the colours of `lanes` pixels, from column x of a row of the tile. The first of them is inside the
// primitive. The others may be anywhere, so their colours mean nothing, but they must read inside the texture.

struct SolidShader {
    Color color;

    QUADSHOT_INLINE Pixels shade(int /*x*/, int /*y*/) const { return splat(color); }
};

QUADSHOT_INLINE Channels bilinear(Neighbours lower, Neighbours upper, Ints across, Ints up) {
    const Pairs weight = doubled(across);
    return mix(mix(unpack(lower.left), unpack(lower.right), weight),
               mix(unpack(upper.left), unpack(upper.right), weight), doubled(up));
}

/// A texel coordinate over one tile, with 16 bits after the point. Outside the primitive's box it may wrap around.
struct FixedGradient {
    static constexpr std::uint32_t one = 1U << 16;

    std::uint32_t origin;
    std::uint32_t perX;
    std::uint32_t perY;

    static FixedGradient of(const Gradient& gradient, const PixelBox& primitive, const PixelBox& tile) {
        const double origin = gradient.origin + static_cast<double>(gradient.perX) * (tile.x0 - primitive.x0) +
                              static_cast<double>(gradient.perY) * (tile.y0 - primitive.y0);
        // Half of a weight's step, so that dropping the last eight bits rounds.
        return {fixed(origin) + 128, fixed(gradient.perX), fixed(gradient.perY)};
    }

    /// In 256ths of a texel.
    QUADSHOT_INLINE int at(int x, int y) const { return static_cast<int>(exactlyAt(x, y)) >> 8; }
    QUADSHOT_INLINE Ints from(int x, int y) const {
        return as<Ints>(exactlyAt(x, y) + as<Pixels>(laneNumbers()) * perX) >> 8;
    }

    bool hitsTexelCentres() const { return (origin >> 8 & 0xFF) == 0 && perX % one == 0 && perY % one == 0; }

private:
    static std::uint32_t fixed(double value) {
        constexpr double leavesNoFraction = 0x1.8p52;
        return static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(value * one + leavesNoFraction));
    }

    QUADSHOT_INLINE std::uint32_t exactlyAt(int x, int y) const {
        return origin + perX * static_cast<std::uint32_t>(x) + perY * static_cast<std::uint32_t>(y);
    }
};

/// What Shading::Mapped reads.
struct MappedTexture {
    const Color* texels;
    int width;
    int height;
    FixedGradient u;
    FixedGradient v;
    Color color;

    QUADSHOT_INLINE Pixels tinted(Channels texel) const {
        return pack(std::bit_cast<std::uint32_t>(color) == ~0U ? texel : product(texel, unpack(splat(color))));
    }

    /// The left one of the two columns that each lane reads, and the right one's weight.
    struct Columns {
        Ints left;
        Ints weight;
    };

    QUADSHOT_INLINE Columns columnsFrom(int x, int y) const {
        const Ints position = clamped(u.from(x, y), 0, (width - 1) << 8);
        const Ints left = clamped(position >> 8, 0, width - 2);
        return {left, position - (left << 8)};
    }
};

/// Any mapping. The shaders after it are short cuts to the same bytes.
struct AffineShader {
    MappedTexture texture;

    QUADSHOT_INLINE Pixels shade(int x, int y) const {
        const MappedTexture::Columns columns = texture.columnsFrom(x, y);
        const Ints v = clamped(texture.v.from(x, y), 0, (texture.height - 1) << 8);
        const Ints lower = (v >> 8) * texture.width + columns.left;
        const Ints weight = v & 0xFF;
        const Ints upper = weight != 0 ? lower + texture.width : lower;
        return texture.tinted(bilinear(gatherNeighbours(texture.texels, lower), gatherNeighbours(texture.texels, upper),
                                       columns.weight, weight));
    }
};

/// For upright quads that are not made narrower: a vector's texels are next to each other, in two rows.
struct UprightShader {
    MappedTexture texture;

    static bool suits(const MappedTexture& texture) {
        return texture.v.perX == 0 && texture.u.perX <= FixedGradient::one;
    }

    QUADSHOT_INLINE Pixels shade(int x, int y) const {
        const MappedTexture::Columns columns = texture.columnsFrom(x, y);
        const int v = std::clamp(texture.v.at(x, y), 0, (texture.height - 1) << 8);
        const int weight = v & 0xFF;
        const int lower = (v >> 8) * texture.width + columns.left[0];
        const int upper = weight != 0 ? lower + texture.width : lower;
        if (upper + lanes >= texture.width * texture.height) return AffineShader{texture}.shade(x, y);
        const Ints offsets = columns.left - columns.left[0];
        return texture.tinted(bilinear(pickNeighbours(texture.texels + lower, offsets),
                                       pickNeighbours(texture.texels + upper, offsets), columns.weight,
                                       Ints{} + weight));
    }
};

/// For quads that show one texel on each pixel.
struct CopyShader {
    MappedTexture texture;

    /// `box` is the primitive's, within the tile. It has to stay off the texture's edge, where a sample is clamped.
    static bool suits(const MappedTexture& texture, const PixelBox& box) {
        const FixedGradient& u = texture.u;
        return u.perX == FixedGradient::one && u.perY == 0 && texture.v.perX == 0 && u.hitsTexelCentres() &&
               texture.v.hitsTexelCentres() && u.at(box.x0, 0) >= 0 && u.at(box.x1 - 1, 0) >> 8 < texture.width;
    }

    QUADSHOT_INLINE Pixels shade(int x, int y) const {
        const int row = std::clamp(texture.v.at(x, y) >> 8, 0, texture.height - 1);
        const int first = row * texture.width + (texture.u.at(x, y) >> 8);
        const int last = texture.width * texture.height - 1;
        return texture.tinted(unpack(first + lanes - 1 <= last
                                         ? load<Pixels>(texture.texels + first)
                                         : gather(texture.texels, clamped(first + laneNumbers(), 0, last))));
    }
};

QUADSHOT_END_VECTOR_CODE
