#include "core/render/cpu/interpolation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace quadshot::cpu {
namespace {

/// Finds the gradients of values that are given at a triangle's corners.
class GradientSolver {
public:
    GradientSolver(Vec2 a, Vec2 b, Vec2 c) : first_(a - 0.5F), fromSecond_(a - b), toThird_(c - a) {
        const float inverseArea = 1 / (fromSecond_.x * toThird_.y - fromSecond_.y * toThird_.x);
        fromSecond_ *= inverseArea;
        toThird_ *= inverseArea;
    }

    /// The origin is the centre of pixel (0, 0).
    Gradient solve(float a, float b, float c) const {
        const float perX = (a - b) * toThird_.y - (c - a) * fromSecond_.y;
        const float perY = (c - a) * fromSecond_.x - (a - b) * toThird_.x;
        return {a - (perX * first_.x + perY * first_.y), perX, perY};
    }

private:
    Vec2 first_;
    Vec2 fromSecond_;
    Vec2 toThird_;
};

/// The shift is in texels. A sample's weights are in 256ths, so this changes one by at most a step.
constexpr float negligibleShift = 1.F / 512;

/// Takes the rounding errors out of a step that is meant to be whole, so that unscaled quads are seen to be so.
float withoutNoise(float step, int pixels) {
    const auto whole = static_cast<float>(truncateToInt(step + (step < 0 ? -0.5F : 0.5F)));
    return std::abs(step - whole) * static_cast<float>(pixels) < negligibleShift ? whole : step;
}

bool isWhole(float value) {
    return static_cast<float>(truncateToInt(value)) == value;
}

/// Moves a mapping that steps by whole texels to their centres, where the bilinear filter gives the nearest texel.
bool centreOnTexels(Gradient& gradient) {
    const float nearest = std::floor(gradient.origin + 0.5F);
    const bool isNearTie = std::abs(gradient.origin - nearest) > 0.48F;
    gradient.origin = nearest;
    return !isNearTie && isWhole(gradient.perX) && isWhole(gradient.perY);
}

/// Tells whether the gradient stays within what 16 bits before the point can hold, also a vector's width past the box.
bool fitsFixedPoint(const Gradient& gradient, const PixelBox& box) {
    constexpr float bound = 32'000;
    return std::abs(gradient.origin) + std::abs(gradient.perX) * static_cast<float>(box.width() + tileSide) +
               std::abs(gradient.perY) * static_cast<float>(box.height()) <
           bound;
}

/// Gives the triangle as a window has it, with its rows counted from the top.
void mirror(std::array<WindowVertex, 3>& triangle) {
    for (WindowVertex& corner : triangle) corner.position.y = corner.fromTop;
    // The mirror has made the corners run anticlockwise.
    std::swap(triangle[0], triangle[1]);
}

Gradient fragCoordOf(std::uint32_t part, const Varyings& varyings) {
    const auto top = static_cast<float>(varyings.topRow);
    return std::array{Gradient{0.5F, 1, 0}, Gradient{top + 0.5F, 0, top > 0 ? -1.F : 1.F}, varyings.depth,
                      varyings.inverseW}
        .at(part);
}

}  // namespace

Varyings varyingsOf(const WindowVertex& a, const WindowVertex& b, const WindowVertex& c) {
    const GradientSolver solver(Vec2(a.position), Vec2(b.position), Vec2(c.position));
    Varyings varyings{};
    varyings.depth = solver.solve(a.position.z, b.position.z, c.position.z);
    varyings.inverseW = solver.solve(a.inverseW, b.inverseW, c.inverseW);
    const auto solveEach = [&](auto member, std::span<Gradient> gradients) {
        int part = 0;
        for (Gradient& gradient : gradients) {
            gradient = solver.solve((a.source->*member)[part] * a.inverseW, (b.source->*member)[part] * b.inverseW,
                                    (c.source->*member)[part] * c.inverseW);
            ++part;
        }
    };
    solveEach(&ClipVertex::uv, varyings.uv);
    solveEach(&ClipVertex::color, varyings.color);
    solveEach(&ClipVertex::darkColor, varyings.darkColor);
    return varyings;
}

Varyings varyingsFromTop(std::array<WindowVertex, 3> triangle, int topRow) {
    mirror(triangle);
    Varyings varyings = varyingsOf(triangle[0], triangle[1], triangle[2]);
    varyings.topRow = topRow;
    return varyings;
}

void addInputGradients(std::span<const interpreter::Input> inputs, std::array<WindowVertex, 3> triangle,
                       const Varyings& varyings, const FlatInputs& flat, std::vector<Gradient>& gradients) {
    if (varyings.topRow > 0) mirror(triangle);
    const auto& [a, b, c] = triangle;
    const GradientSolver solver(Vec2(a.position), Vec2(b.position), Vec2(c.position));
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        Gradient& gradient = gradients.emplace_back();
        switch (inputs[i].kind) {
            case interpreter::Input::Kind::Flat: gradient.origin = flat.varyings[i]; break;
            case interpreter::Input::Kind::FragCoord: gradient = fragCoordOf(inputs[i].index, varyings); break;
            case interpreter::Input::Kind::FrontFacing:
                gradient.origin = std::bit_cast<float>(flat.isFrontFacing ? ~0U : 0U);
                break;
            default:
                gradient = solver.solve(a.source->varyings[i] * a.inverseW, b.source->varyings[i] * b.inverseW,
                                        c.source->varyings[i] * c.inverseW);
        }
    }
}

std::optional<TexelMapping> mappingOf(std::span<const MappedPoint> points, const TextureView& texture,
                                      const PixelBox& box) {
    if (texture.repeats || texture.size.width < 2) return std::nullopt;
    // Positions are measured from the box, so that floats are precise enough anywhere on a large target.
    const Vec2 corner(box.x0, box.y0);
    const GradientSolver solver(points[0].window - corner, points[1].window - corner, points[2].window - corner);
    std::array<Gradient, 2> gradients;
    for (int axis = 0; axis < 2; ++axis) {
        const auto texelOf = [&](std::size_t i) { return points[i].uv[axis] * texture.size.vector()[axis] - 0.5F; };
        Gradient& gradient = gradients[static_cast<std::size_t>(axis)];
        gradient = solver.solve(texelOf(0), texelOf(1), texelOf(2));
        if (points.size() > 3) {
            const Vec2 at = points[3].window - corner - 0.5F;
            const float miss = gradient.origin + gradient.perX * at.x + gradient.perY * at.y - texelOf(3);
            if (std::abs(miss) > negligibleShift) return std::nullopt;
        }
        if (!fitsFixedPoint(gradient, box)) return std::nullopt;
        gradient.perX = withoutNoise(gradient.perX, box.width());
        gradient.perY = withoutNoise(gradient.perY, box.height());
        const bool canFilter = texture.filter == Filter::Linear || centreOnTexels(gradient);
        if (!canFilter) return std::nullopt;
    }
    return TexelMapping{gradients[0], gradients[1]};
}

}  // namespace quadshot::cpu
