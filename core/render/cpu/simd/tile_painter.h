#pragma once

#include <vector>

#include "core/render/cpu/simd/coverage.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// This tests whether these bits of a pixel's colour have this value.
struct PixelTest {
    std::uint32_t bits;
    std::uint32_t value;

    QUADSHOT_INLINE LaneMask passedBy(Pixels pixels) const { return lanesEqual(pixels & bits, Pixels{} + value); }
};

constexpr PixelTest noPixel{0, 1};

/// Tests for the colours that these factors write as they are, whatever is behind them.
inline PixelTest hidingColors(Blend blend) {
    if (blend == noBlend) return {0, 0};
    return blend == straightAlpha || blend == premultipliedAlpha ? PixelTest{alphaBits, alphaBits} : noPixel;
}

/// Tests for the colours that leave what is behind them as it is.
inline PixelTest idleColors(Blend blend) {
    if (blend.destination != BlendFactor::One && blend.destination != BlendFactor::OneMinusSrcAlpha) return noPixel;
    return {blend.source == BlendFactor::SrcAlpha ? alphaBits : ~0U, 0};
}

/// Both tests must want the same value of the bits that they share.
inline PixelTest bothOf(PixelTest first, PixelTest second) {
    return {first.bits | second.bits, first.value | second.value};
}

inline PixelTest hidingColors(const Blending& blending) {
    return blending.addsAllChannels() ? bothOf(hidingColors(blending.color), hidingColors(blending.alpha)) : noPixel;
}

inline PixelTest idleColors(const Blending& blending) {
    const PixelTest ofColor = idleColors(blending.color);
    const PixelTest ofAlpha = idleColors(blending.alpha);
    const bool canIdle = blending.addsAllChannels() && ofColor.bits != 0 && ofAlpha.bits != 0;
    return canIdle ? ofColor : noPixel;
}

/// Paints in three passes, so that no hidden pixel is sampled or blended.
/// 1. In the order of drawing, it finds the pixels that each primitive covers.
/// 2. From front to back, it shades those that nothing hides yet. An opaque one is final; the others are kept.
/// 3. From back to front, it blends those that it kept.
class VectorTilePainter final : public TilePainter {
public:
    std::size_t paint(const DisplayList& list, std::span<const std::uint32_t> bin, Tile& tile) override {
        shaded_ = 0;
        custom_.forgetShader();
        while (!bin.empty()) {
            bin = bin.subspan(coverSome(list, bin, tile));
            hidden_.fill(0);
            for (std::size_t i = pieces_.size(); i-- > 0;) shadePiece(pieces_[i], list, tile);
            blendKept(tile);
        }
        return shaded_;
    }

private:
    /// This bounds the memory for a tile, however much is drawn on it.
    static constexpr std::size_t maxRows = 8192;

    /// These colours of one vector wait for what is behind them.
    struct Kept {
        std::array<std::uint32_t, lanes> colors;
        std::uint16_t offset;
        std::uint16_t mask;
        const Blending* blending;
    };

    /// Returns how many primitives it had room for.
    std::size_t coverSome(const DisplayList& list, std::span<const std::uint32_t> bin, Tile& tile) {
        pieces_.clear();
        std::size_t taken = 0;
        for (std::size_t rows = 0; taken < bin.size() && rows + tileSide <= maxRows; ++taken) {
            const Primitive& primitive = list.primitives[bin[taken]];
            const PixelBox box = primitive.box.intersect(tile.box);
            const Piece piece{&primitive,
                              &list.states[primitive.state],
                              {box.x0 - tile.box.x0, box.y0 - tile.box.y0, box.x1 - tile.box.x0, box.y1 - tile.box.y0},
                              &rows_[rows]};
            const bool drawsColor = cover(piece, list, tile, custom_);
            if (!drawsColor) continue;
            pieces_.push_back(piece);
            rows += static_cast<std::size_t>(box.height());
        }
        return taken;
    }

    void shadePiece(const Piece& piece, const DisplayList& list, Tile& tile) {
        const std::size_t room = keptCount_ + static_cast<std::size_t>(piece.box.height() * tileSide / lanes);
        if (kept_.size() < room) kept_.resize(room);
        const Primitive& primitive = *piece.primitive;
        if (primitive.shading == Shading::Solid) return shadeRows(piece, SolidShader{primitive.color}, tile);
        if (primitive.shading == Shading::Custom) {
            for (int y = piece.box.y0; y < piece.box.y1; ++y) piece.row(y) &= ~hidden_[static_cast<std::size_t>(y)];
            return shadeRows(piece, custom_.run(piece, list, tile.box), tile);
        }
        if (primitive.shading == Shading::General)
            return shadeRows(piece, GeneralShader{*piece.state, list.varyings[primitive.varyings], tile.box}, tile);

        const TextureView& view = piece.state->texture;
        const MappedTexture texture{view.texels,
                                    view.size.width,
                                    view.storedRows,
                                    FixedGradient::of(primitive.mapping.u, primitive.box, tile.box),
                                    FixedGradient::of(primitive.mapping.v, primitive.box, tile.box),
                                    primitive.color};
        if (CopyShader::suits(texture, piece.box)) return shadeRows(piece, CopyShader{texture}, tile);
        if (UprightShader::suits(texture)) return shadeRows(piece, UprightShader{texture}, tile);
        shadeRows(piece, AffineShader{texture}, tile);
    }

    /// The arguments are copies, so that the compiler knows that writing pixels does not change them.
    template <typename Shader>
    void shadeRows(const Piece piece, const Shader shader, Tile& tile) {
        const Blending* const blending = &piece.state->blending;
        const PixelTest hides = hidingColors(*blending);
        const PixelTest idles = idleColors(*blending);
        Kept* kept = &kept_[keptCount_];
        std::size_t shaded = 0;
        for (int y = piece.box.y0; y < piece.box.y1; ++y) {
            std::uint64_t hidden = hidden_[static_cast<std::size_t>(y)];
            std::uint64_t visible = piece.row(y) & ~hidden;
            shaded += static_cast<std::size_t>(std::popcount(visible));
            while (visible != 0) {
                const Stretch stretch = takeStretch(visible);
                const std::size_t offset = offsetInTile(stretch.x, y);
                const Pixels colors = shader.shade(stretch.x, y);
                const LaneMask opaque = stretch.mask & hides.passedBy(colors);
                storeLanes(&tile.color[offset], opaque, colors);
                hidden |= std::uint64_t{opaque} << stretch.x;

                // It is written in any case, as a branch here could not be predicted.
                const LaneMask translucent = stretch.mask & ~opaque & ~idles.passedBy(colors);
                store(kept->colors.data(), colors);
                kept->offset = static_cast<std::uint16_t>(offset);
                kept->mask = static_cast<std::uint16_t>(translucent);
                kept->blending = blending;
                kept += translucent != 0 ? 1 : 0;
            }
            hidden_[static_cast<std::size_t>(y)] = hidden;
        }
        keptCount_ = static_cast<std::size_t>(kept - kept_.data());
        shaded_ += shaded;
    }

    void blendKept(Tile& tile) {
        const Kept* const first = kept_.data();
        for (const Kept* kept = first + std::exchange(keptCount_, 0); kept != first;) {
            --kept;
            Color* pixels = &tile.color[kept->offset];
            storeLanes(pixels, kept->mask,
                       blended(*kept->blending, load<Pixels>(kept->colors.data()), load<Pixels>(pixels)));
        }
    }

    std::vector<std::uint64_t> rows_ = std::vector<std::uint64_t>(maxRows);
    /// Only the first `keptCount_` are in use.
    std::vector<Kept> kept_;
    std::size_t keptCount_ = 0;
    std::vector<Piece> pieces_;
    TileMask hidden_{};
    std::size_t shaded_ = 0;
    CustomShader custom_;
};

QUADSHOT_END_VECTOR_CODE
