#include "core/shader/interpreter/built_in_functions.h"

#include <limits>
#include <numbers>

#include <glslang/SPIRV/GLSL.std.450.h>

namespace quadshot::interpreter {
namespace {

// Where GLSL leaves the method open, these take Mesa's, so that the two back ends agree.

constexpr float halfTurn = std::numbers::pi_v<float>;
constexpr float quarterTurn = halfTurn / 2;

Term squareRoot(Term x) {
    return make(Op::Sqrt, x);
}

Term floorOf(Term x) {
    return make(Op::Floor, x);
}

Term withSignOf(Term size, Term x) {
    return size | (x & Term::bits(signBit));
}

Term signOf(Term x) {
    return withSignOf(1, x) & (0 < magnitude(x));
}

Term wholePart(Term x) {
    return withSignOf(floorOf(magnitude(x)), x);
}

Term nearestEven(Term x) {
    constexpr float firstWithNoFraction = 0x1p23F;
    const Term size = magnitude(x);
    return choose(size < firstWithNoFraction, withSignOf(size + firstWithNoFraction - firstWithNoFraction, x), x);
}

Term exponential(Term x) {
    return make(Op::Exp2, x * std::numbers::log2e_v<float>);
}

Term logarithm(Term x) {
    return make(Op::Log2, x) * std::numbers::ln2_v<float>;
}

Term power(Term x, Term y) {
    // Shaders square negative numbers in this way, which works because compilers multiply.
    if (y.is(1)) return x;
    if (y.is(2)) return x * x;
    if (y.is(4)) return (x * x) * (x * x);
    return make(Op::AndNot, make(Op::Exp2, make(Op::Log2, x) * y), make(Op::Equal, x, 0));
}

Term arcSine(Term x, float third, float fourth) {
    const Term size = magnitude(x);
    const Term series = quarterTurn + size * (halfTurn / 4 - 1 + size * (third + size * fourth));
    return signOf(x) * (quarterTurn - squareRoot(1 - size) * series);
}

/// The argument must not be negative.
Term arcTangent(Term x) {
    const Term ratio = make(Op::Min, x, 1) / make(Op::Max, x, 1);
    const Term square = ratio * ratio;
    Term series = -0.0121323213173444F;
    for (const float factor :
         {0.0536813784310406F, -0.1173503194786851F, 0.1938924977115610F, -0.3326756418091246F, 0.9999793128310355F})
        series = series * square + factor;
    return choose(1 < x, quarterTurn - series * ratio, series * ratio);
}

Term angleOf(Term y, Term x) {
    const Term isLeft = x <= 0;
    const Term ratio = magnitude(choose(isLeft, x, y) / choose(isLeft, y, x));
    const Term angle =
        arcTangent(choose(make(Op::Equal, magnitude(x), magnitude(y)), 1, ratio)) + (isLeft & quarterTurn);
    return choose(y < 0, -angle, angle);
}

Term clampedTo(Term x, Term low, Term high) {
    return low.is(0) && high.is(1) ? make(Op::Saturate, x) : make(Op::Min, make(Op::Max, x, low), high);
}

std::optional<Term> trigonometric(std::uint32_t function, Term x, Term y) {
    switch (function) {
        case GLSLstd450Radians: return x * (halfTurn / 180);
        case GLSLstd450Degrees: return x * (180 / halfTurn);
        case GLSLstd450Sin: return make(Op::Sin, x);
        case GLSLstd450Cos: return make(Op::Cos, x);
        case GLSLstd450Tan: return make(Op::Sin, x) / make(Op::Cos, x);
        case GLSLstd450Asin: return arcSine(x, 0.086566724F, -0.03102955F);
        case GLSLstd450Acos: return quarterTurn - arcSine(x, 0.08132463F, -0.02363318F);
        case GLSLstd450Atan: return withSignOf(arcTangent(magnitude(x)), x);
        case GLSLstd450Atan2: return angleOf(x, y);
        case GLSLstd450Sinh: return 0.5F * (exponential(x) - exponential(-x));
        case GLSLstd450Cosh: return 0.5F * (exponential(x) + exponential(-x));
        case GLSLstd450Tanh: {
            const Term grown = exponential(2 * make(Op::Min, x, 10));
            return (grown - 1) / (grown + 1);
        }
        case GLSLstd450Asinh: return signOf(x) * logarithm(magnitude(x) + squareRoot(x * x + 1));
        case GLSLstd450Acosh: return logarithm(x + squareRoot(x * x - 1));
        case GLSLstd450Atanh: return 0.5F * logarithm((1 + x) / (1 - x));
        default: return std::nullopt;
    }
}

std::optional<Term> ofWholeNumbers(std::uint32_t function, Term x, Term y, Term z) {
    const bool isUnsigned = function == GLSLstd450UMin || function == GLSLstd450UMax || function == GLSLstd450UClamp;
    const auto isBelow = [&](Term a, Term b) { return isUnsigned ? isBelowUnsigned(a, b) : make(Op::IntLess, a, b); };
    const auto least = [&](Term a, Term b) { return choose(isBelow(a, b), a, b); };
    const auto most = [&](Term a, Term b) { return choose(isBelow(a, b), b, a); };
    switch (function) {
        case GLSLstd450SAbs: return most(x, make(Op::IntSubtract, 0, x));
        case GLSLstd450SSign: return make(Op::IntSubtract, isBelow(x, 0), isBelow(0, x));
        case GLSLstd450SMin:
        case GLSLstd450UMin: return least(x, y);
        case GLSLstd450SMax:
        case GLSLstd450UMax: return most(x, y);
        case GLSLstd450SClamp:
        case GLSLstd450UClamp: return least(most(x, y), z);
        default: return std::nullopt;
    }
}

std::optional<Term> ofScalars(std::uint32_t function, Term x, Term y, Term z) {
    switch (function) {
        case GLSLstd450Round:
        case GLSLstd450RoundEven: return nearestEven(x);
        case GLSLstd450Trunc: return wholePart(x);
        case GLSLstd450FAbs: return magnitude(x);
        case GLSLstd450FSign: return signOf(x);
        case GLSLstd450Floor: return floorOf(x);
        case GLSLstd450Ceil: return -floorOf(-x);
        case GLSLstd450Fract: return x - floorOf(x);
        case GLSLstd450Pow: return power(x, y);
        case GLSLstd450Exp: return exponential(x);
        case GLSLstd450Log: return logarithm(x);
        case GLSLstd450Exp2: return make(Op::Exp2, x);
        case GLSLstd450Log2: return make(Op::Log2, x);
        case GLSLstd450Sqrt: return squareRoot(x);
        case GLSLstd450InverseSqrt: return 1 / squareRoot(x);
        case GLSLstd450FMin: return make(Op::Min, x, y);
        case GLSLstd450FMax: return make(Op::Max, x, y);
        case GLSLstd450FClamp: return clampedTo(x, y, z);
        case GLSLstd450FMix: return x * (1 - z) + y * z;
        case GLSLstd450Step: return (x <= y) & 1;
        case GLSLstd450SmoothStep: {
            const Term t = make(Op::Saturate, (z - x) / (y - x));
            return t * (t * (t * -2 + 3));
        }
        default: break;
    }
    const std::optional<Term> angular = trigonometric(function, x, y);
    return angular ? angular : ofWholeNumbers(function, x, y, z);
}

template <typename Part>
Terms eachOf(std::size_t count, Part part) {
    Terms result;
    for (std::size_t i = 0; i < count; ++i) result.push_back(part(i));
    return result;
}

std::size_t sideOf(const Terms& square) {
    std::size_t side = 1;
    while (side * side < square.size()) ++side;
    return side;
}

Term determinantOf(const Terms& matrix);

Term cofactorOf(const Terms& matrix, std::size_t column, std::size_t row) {
    const std::size_t side = sideOf(matrix);
    Terms rest;
    for (std::size_t i = 0; i < matrix.size(); ++i) {
        if (i / side != column && i % side != row) rest.push_back(matrix[i]);
    }
    return (column + row) % 2 == 0 ? determinantOf(rest) : -determinantOf(rest);
}

Term determinantOf(const Terms& matrix) {
    if (matrix.size() == 1) return matrix[0];
    const Terms cofactors = eachOf(sideOf(matrix), [&](std::size_t row) { return cofactorOf(matrix, 0, row); });
    return dotProduct(cofactors, matrix);
}

Term lengthOf(const Terms& x) {
    return x.size() == 1 ? magnitude(x[0]) : squareRoot(dotProduct(x, x));
}

Terms refracted(const Terms& ray, const Terms& normal, Term ratio) {
    const Term cosine = dotProduct(normal, ray);
    const Term k = 1 - ratio * (ratio * (1 - cosine * cosine));
    return eachOf(ray.size(), [&](std::size_t i) {
        return choose(k < 0, 0, ratio * ray[i] - (ratio * cosine + squareRoot(k)) * normal[i]);
    });
}

std::optional<Terms> ofVectors(std::uint32_t function, const Terms& x, const Terms& y, const Terms& z) {
    const std::size_t size = x.size();
    switch (function) {
        case GLSLstd450Length: return Terms{lengthOf(x)};
        case GLSLstd450Distance: return Terms{lengthOf(eachOf(size, [&](std::size_t i) { return x[i] - y[i]; }))};
        case GLSLstd450Normalize:
            return eachOf(size, [&](std::size_t i) { return size == 1 ? signOf(x[0]) : x[i] * (1 / lengthOf(x)); });
        case GLSLstd450Cross:
            return eachOf(
                3, [&](std::size_t i) { return x[(i + 1) % 3] * y[(i + 2) % 3] - x[(i + 2) % 3] * y[(i + 1) % 3]; });
        case GLSLstd450FaceForward:
            return eachOf(size, [&](std::size_t i) { return choose(dotProduct(z, y) < 0, x[i], -x[i]); });
        case GLSLstd450Reflect:
            return eachOf(size, [&](std::size_t i) { return x[i] - 2 * (dotProduct(y, x) * y[i]); });
        case GLSLstd450Refract: return refracted(x, y, z[0]);
        case GLSLstd450Determinant: return Terms{determinantOf(x)};
        case GLSLstd450MatrixInverse: {
            const Term determinant = determinantOf(x);
            return eachOf(size,
                          [&](std::size_t i) { return cofactorOf(x, i % sideOf(x), i / sideOf(x)) / determinant; });
        }
        case GLSLstd450Modf:
        case GLSLstd450ModfStruct:
            return eachOf(2 * size,
                          [&](std::size_t i) { return i < size ? x[i] - wholePart(x[i]) : wholePart(x[i - size]); });
        default: return std::nullopt;
    }
}

constexpr float endless = std::numeric_limits<float>::infinity();
/// This is the difference between the biases of the exponents of a float and a half.
constexpr Word halfBias = 112U << 23U;

Term toHalf(Term x) {
    const Term size = magnitude(x);
    const Term tieBreak = (size >> 13) & Term::bits(1);
    const Term normal = make(Op::IntAdd, make(Op::IntAdd, size, Term::bits(0xFFF - halfBias)), tieBreak) >> 13;
    const Term finite = choose(size < 0x1p-14F, make(Op::ToInt, nearestEven(size * 0x1p24F)), normal);
    const Term special = choose(size <= endless, Term::bits(0x7C00), Term::bits(0x7E00));
    return choose(size < 0x1p16F, finite, special) | (x >> 31 << 15);
}

Term fromHalf(Term half) {
    const Term size = half & Term::bits(0x7FFF);
    const Term normal = make(Op::IntAdd, size << 13, Term::bits(halfBias));
    const Term finite = choose(normal < 0x1p-14F, make(Op::FromInt, size) * 0x1p-24F, normal);
    return withSignOf(choose(normal < 0x1p16F, finite, normal | endless), half << 16);
}

std::optional<Terms> packing(std::uint32_t function, const Terms& x) {
    const auto pack = [&](auto toBits) { return Terms{(toBits(x[0]) & Term::bits(0xFFFF)) | toBits(x[1]) << 16}; };
    const auto unpack = [&](auto fromBits) { return Terms{fromBits(x[0] & Term::bits(0xFFFF)), fromBits(x[0] >> 16)}; };
    const auto level = [](Term unit, float low, float top) {
        return make(Op::ToInt, nearestEven(make(Op::Min, make(Op::Max, unit, low), 1) * top));
    };
    switch (function) {
        case GLSLstd450PackUnorm2x16: return pack([&](Term unit) { return level(unit, 0, 65535); });
        case GLSLstd450PackSnorm2x16: return pack([&](Term unit) { return level(unit, -1, 32767); });
        case GLSLstd450PackHalf2x16: return pack(toHalf);
        case GLSLstd450UnpackUnorm2x16: return unpack([](Term half) { return make(Op::FromInt, half) / 65535; });
        case GLSLstd450UnpackSnorm2x16:
            return unpack(
                [](Term half) { return make(Op::Max, make(Op::FromInt, half << 16) / (32767 * 0x1p16F), -1); });
        case GLSLstd450UnpackHalf2x16: return unpack(fromHalf);
        default: return std::nullopt;
    }
}

}  // namespace

Term dotProduct(const Terms& a, const Terms& b) {
    Term sum = 0;
    for (std::size_t i = a.size(); i-- > 0;) sum = a[i] * b[i] + sum;
    return sum;
}

Term toUnsigned(Term x) {
    return choose(x < 0x1p31F, make(Op::ToInt, x), make(Op::ToInt, x - 0x1p31F) | Term::bits(signBit));
}

Term fromUnsigned(Term x) {
    return make(Op::FromInt, x >> 16) * 0x1p16F + make(Op::FromInt, x & Term::bits(0xFFFF));
}

std::optional<Terms> callBuiltIn(std::uint32_t function, std::span<const Terms> arguments) {
    const Terms& x = arguments.front();
    const Terms& y = arguments[arguments.size() > 1 ? 1 : 0];
    const Terms& z = arguments.back();
    if (std::optional<Terms> whole = ofVectors(function, x, y, z)) return whole;
    if (std::optional<Terms> packed = packing(function, x)) return packed;
    if (y.size() != x.size() || z.size() != x.size()) return std::nullopt;
    Terms result;
    for (std::size_t i = 0; i < x.size(); ++i) {
        const std::optional<Term> part = ofScalars(function, x[i], y[i], z[i]);
        if (!part) return std::nullopt;
        result.push_back(*part);
    }
    return result;
}

}  // namespace quadshot::interpreter
