#pragma once

#include "core/render/cpu/simd/sampling.h"
#include "core/render/cpu/tile.h"

QUADSHOT_BEGIN_VECTOR_CODE

/// Gives the value at some pixels of the target. Each step is rounded once, as in Mesa.
QUADSHOT_INLINE Floats preciselyAt(const Gradient& gradient, Floats columns, Floats rows) {
    return fused(rows, Floats{} + gradient.perY, fused(columns, Floats{} + gradient.perX, Floats{} + gradient.origin));
}

/// Gives the same at `lanes` pixels of one row.
QUADSHOT_INLINE Floats preciselyAt(const Gradient& gradient, int x, int y) {
    return preciselyAt(gradient, toFloats(x + laneNumbers()), Floats{} + static_cast<float>(y));
}

/// This is for values whose last bit decides nothing.
QUADSHOT_INLINE Floats roughlyAt(const Gradient& gradient, int x, int y) {
    return toFloats(x + laneNumbers()) * gradient.perX + (gradient.origin + gradient.perY * static_cast<float>(y));
}

/// Gives the depth buffer's value for those pixels.
QUADSHOT_INLINE Floats depthAt(const Varyings& varyings, int x, int y) {
    constexpr float firstWithNoFraction = 0x1p23F;
    const Floats scaled = clamped(preciselyAt(varyings.depth, x, varyings.rowOf(y)), 0.F, 1.F) * farthestDepth;
    return scaled < firstWithNoFraction ? scaled + firstWithNoFraction - firstWithNoFraction : scaled;
}

/// The channels run from 0 to 1.
struct UnitColors {
    Floats r;
    Floats g;
    Floats b;
    Floats a;
};

QUADSHOT_INLINE Floats unitOf(Pixels levels) {
    return toFloats(as<Ints>(levels & 0xFF)) * (1.F / 255);
}

QUADSHOT_INLINE Pixels levelOf(Floats unit) {
    return as<Pixels>(truncated(clamped(unit, 0.F, 1.F) * 255.F + 0.5F));
}

QUADSHOT_INLINE Pixels toPixels(Floats r, Floats g, Floats b, Floats a) {
    return levelOf(r) | levelOf(g) << 8 | levelOf(b) << 16 | levelOf(a) << 24;
}

QUADSHOT_INLINE Floats magnitudeOf(Floats values) {
    return values < 0 ? -values : values;
}

/// Tells how much of a pixel a stroke covers, where `across` runs from -1 to 1 between its edges.
QUADSHOT_INLINE Floats strokeCoverage(const Varyings& varyings, Floats across, Floats w) {
    const Floats perPixel = magnitudeOf((varyings.uv[0].perX - across * varyings.inverseW.perX) * w) +
                            magnitudeOf((varyings.uv[0].perY - across * varyings.inverseW.perY) * w);
    const Floats inside = clamped((1 - magnitudeOf(across)) / clamped(perPixel, 1e-9F, 1e9F), 0.F, 1.F);
    return inside * inside * (3 - 2 * inside);
}

/// This runs every built-in program, with perspective. draw/program_text.cpp has the same ones in GLSL.
struct GeneralShader {
    const FillState& state;
    const Varyings& varyings;
    PixelBox tile;

    Pixels shade(int column, int row) const {
        if (state.kind == ProgramKind::OverdrawView) return splat({1, 1, 1, 1});
        const int x = tile.x0 + column;
        const int y = tile.y0 + row;
        const Floats w = 1 / preciselyAt(varyings.inverseW, x, varyings.rowOf(y));
        const UnitColors color{roughlyAt(varyings.color[0], x, varyings.rowOf(y)) * w,
                               roughlyAt(varyings.color[1], x, varyings.rowOf(y)) * w,
                               roughlyAt(varyings.color[2], x, varyings.rowOf(y)) * w,
                               roughlyAt(varyings.color[3], x, varyings.rowOf(y)) * w};
        if (state.kind == ProgramKind::Color) return toPixels(color.r, color.g, color.b, color.a);

        const Floats u = preciselyAt(varyings.uv[0], x, varyings.rowOf(y)) * w;
        if (state.kind == ProgramKind::Graphics) {
            const Floats alpha = color.a * strokeCoverage(varyings, u, w);
            return toPixels(color.r * alpha, color.g * alpha, color.b * alpha, alpha);
        }

        const Floats v = preciselyAt(varyings.uv[1], x, varyings.rowOf(y)) * w;
        if (state.kind == ProgramKind::Shapes) {
            constexpr float largestWithRootOfOne = 1 + 0x1p-23F;
            return toPixels(color.r, color.g, color.b, color.a) & as<Pixels>(u * u + v * v <= largestWithRootOfOne);
        }

        const Pixels levels = sample(state.texture, u, v);
        const UnitColors texel{unitOf(levels), unitOf(levels >> 8), unitOf(levels >> 16), unitOf(levels >> 24)};
        const UnitColors lit{color.r * texel.r, color.g * texel.g, color.b * texel.b, color.a * texel.a};
        switch (state.kind) {
            case ProgramKind::Grey: {
                const Floats luminance = lit.r * 0.2126F + lit.g * 0.7152F + lit.b * 0.0722F;
                return toPixels(luminance, luminance, luminance, lit.a);
            }
            case ProgramKind::TintedGrey: {
                const Floats luminance = texel.r * 0.2126F + texel.g * 0.7152F + texel.b * 0.0722F;
                return toPixels(luminance * color.r, luminance * color.g, luminance * color.b, lit.a);
            }
            case ProgramKind::TwoColor:
            case ProgramKind::TwoColorPremultiplied: {
                const Floats full = state.kind == ProgramKind::TwoColor ? Floats{} + 1 : texel.a;
                return toPixels(lit.r + (full - texel.r) * roughlyAt(varyings.darkColor[0], x, varyings.rowOf(y)) * w,
                                lit.g + (full - texel.g) * roughlyAt(varyings.darkColor[1], x, varyings.rowOf(y)) * w,
                                lit.b + (full - texel.b) * roughlyAt(varyings.darkColor[2], x, varyings.rowOf(y)) * w,
                                lit.a);
            }
            case ProgramKind::BatchesView: {
                const Floats light = 0.6F + 0.4F * (lit.r * 0.3F + lit.g * 0.6F + lit.b * 0.1F);
                return toPixels(light * state.tint.r, light * state.tint.g, light * state.tint.b, lit.a);
            }
            default: return toPixels(lit.r, lit.g, lit.b, lit.a);
        }
    }
};

QUADSHOT_END_VECTOR_CODE
