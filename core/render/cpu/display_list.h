#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "core/draw/render_state.h"
#include "core/shader/interpreter/code.h"

namespace quadshot::cpu {

/// The rasteriser works on square tiles. A row of one is a 64-bit mask, with bit 0 for the leftmost pixel.
constexpr int tileSide = 64;

/// Row 0 is at v = 0.
struct TextureView {
    const Color* texels = &white;
    Size size{1, 1};
    /// The rows after these are the same as the last of them.
    int storedRows = 1;
    Filter filter = Filter::Nearest;
    bool repeats = false;
};

inline Vec4 unitColorOf(Color color) {
    return Vec4(color.r, color.g, color.b, color.a) * (1.F / 255);
}

/// This is a stage of a user's program, with what one draw gives it.
struct BoundShader {
    const CompiledStage* stage = nullptr;
    const interpreter::Code* code = nullptr;
    /// These are in the order of the stage's samplers.
    std::vector<TextureView> textures{};
    /// These are the values of the code's hoisted registers.
    std::vector<interpreter::Word> hoisted{};
};

/// This says how a colour is combined with the one behind it.
struct Blending {
    Blend color = noBlend;
    Blend alpha = noBlend;
    RasterState::Equation colorEquation = RasterState::Equation::Add;
    RasterState::Equation alphaEquation = RasterState::Equation::Add;
    std::uint32_t writtenBits = ~0U;

    bool addsAllChannels() const {
        return colorEquation == RasterState::Equation::Add && alphaEquation == colorEquation && writtenBits == ~0U;
    }
    bool isPlain() const { return color == alpha && addsAllChannels(); }
};

/// The primitives of one draw or one clear share this.
struct FillState {
    ProgramKind kind = ProgramKind::Color;
    TextureView texture{};
    /// The batches view uses this.
    Vec3 tint{};
    /// A user's fragment stage takes the place of the three above.
    const BoundShader* shader = nullptr;
    Blending blending{};
    DepthTest depth{};
    RasterState::Cull cull = RasterState::Cull::None;
    Stencil stencil{};
    /// This takes the place of the test of `stencil`.
    std::optional<StencilTest> ownStencil{};
    bool clearsDepth = false;
    bool clearsStencil = false;

    bool testsEachPixel() const { return depth.isOn() || ownStencil; }
};

/// An edge is the line x + slope * row, where row 0 is the lowest of the primitive's box. Pixel centres are at whole
/// numbers.
struct Edge {
    double x = 0;
    double slope = 0;
};

/// These are the sides of a convex polygon. A pixel is inside if it is on or after both left edges, and before both
/// right ones.
struct Outline {
    std::array<Edge, 2> left;
    std::array<Edge, 2> right;
};

/// A gradient is a value that is linear over the target.
struct Gradient {
    float origin = 0;
    float perX = 0;
    float perY = 0;
};

/// This gives a position in texels, where whole numbers are their centres. The origin is the first pixel of the
/// primitive's box.
struct TexelMapping {
    Gradient u;
    Gradient v;
};

/// This is all that a program can read. The origin is pixel (0, 0). Each value after the first two is divided by w.
struct Varyings {
    Gradient depth;
    Gradient inverseW;
    std::array<Gradient, 2> uv;
    std::array<Gradient, 4> color;
    std::array<Gradient, 3> darkColor;
    /// This is the target's top row if the gradients count rows down from it, and else 0.
    int topRow = 0;
    /// The inputs of a user's fragment stage start here in the list's gradients.
    std::uint32_t firstInput = 0;

    int rowOf(int y) const { return topRow > 0 ? topRow - y : y; }
};

/// The shading says how a primitive gets its colours. The choice depends only on the primitive and its state.
enum class Shading : std::uint8_t {
    /// It changes only the stencil or the depth.
    None,
    /// It has one colour.
    Solid,
    /// It has one colour times a bilinear sample, with no perspective. This is in whole numbers.
    Mapped,
    /// This runs any built-in program, in floating point.
    General,
    /// This runs a user's program.
    Custom,
};

/// A primitive is a convex polygon, ready to fill.
struct Primitive {
    static constexpr std::uint32_t absent = std::numeric_limits<std::uint32_t>::max();

    /// The box is already cut to the target, the viewport and the scissor. Rows count from the bottom.
    PixelBox box;
    /// These three are indices into the display list. With no outline, it fills its box.
    std::uint32_t state = 0;
    std::uint32_t outline = absent;
    std::uint32_t varyings = absent;
    Shading shading = Shading::None;
    Color color{};
    TexelMapping mapping{};
};

/// This holds what is waiting to be drawn on one target, sorted into tiles.
struct DisplayList {
    std::vector<FillState> states;
    std::vector<Primitive> primitives;
    std::vector<Outline> outlines;
    std::vector<Varyings> varyings;
    std::vector<Gradient> gradients;
    std::deque<BoundShader> shaders;
    /// For each tile, row by row, this lists the primitives whose boxes touch it, in the order of drawing.
    std::vector<std::vector<std::uint32_t>> bins;
    Size tiles;
    /// This is the sum of the bins' sizes.
    std::size_t binned = 0;

    /// Empties it, and keeps the storage.
    void restart(Size target);
    void add(const Primitive& primitive);
};

/// Tells how many tiles cover a target, across and up.
constexpr Size tilesOf(Size target) {
    return {(target.width + tileSide - 1) / tileSide, (target.height + tileSide - 1) / tileSide};
}

}  // namespace quadshot::cpu
