#include "core/base/portable_math.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <limits>
#include <numbers>

namespace quadshot::math {
namespace {

using std::numbers::pi;
constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// These two constants are split into parts. All but the last part end in 20 zero bits, so their products with a whole
// number below 2^20 are exact.
constexpr std::array<double, 3> halfPiParts{0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
constexpr std::array<double, 2> ln2Parts{0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/// Gives 1/first!, 1/(first + step)!, and so on.
template <std::size_t Count>
constexpr std::array<double, Count> inverseFactorials(int first, int step) {
    std::array<double, Count> terms{};
    double factorial = 1;
    int reached = 0;
    for (double& term : terms) {
        while (reached < first) factorial *= ++reached;
        term = 1 / factorial;
        first += step;
    }
    return terms;
}

/// This is the series of (artanh(x) - x) / x^3 in x^2.
constexpr std::array<double, 10> inverseOdds{1. / 3,  1. / 5,  1. / 7,  1. / 9,  1. / 11,
                                             1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21};

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
    double sum = coefficients[Count - 1];
    for (std::size_t i = Count - 1; i > 0; --i) sum = sum * x + coefficients[i - 1];
    return sum;
}

/// This holds the sizes of the terms after the first.
template <std::size_t SineTerms, std::size_t CosineTerms>
struct SineSeries {
    std::array<double, SineTerms> sine;
    std::array<double, CosineTerms> cosine;
};
constexpr SineSeries<8, 8> doubleSeries{inverseFactorials<8>(3, 2), inverseFactorials<8>(2, 2)};
/// This is the fit that glibc uses. A better one would round some angles the other way than the engine does.
constexpr SineSeries<3, 4> floatSeries{
    {0x1.555545995a603p-3, 0x1.1107605230bc4p-7, 0x1.994eb3774cf24p-13},
    {0x1.ffffffd0c621cp-2, 0x1.55553e1068f19p-5, 0x1.6c087e89a359dp-10, 0x1.99343027bf8c3p-16}};

/// This holds an angle as whole quarter turns, and a rest of at most half of one.
struct QuarterTurns {
    unsigned count = 0;
    double rest = 0;

    explicit QuarterTurns(double angle) {
        // Such an angle has no whole quarter turn, and the steps below would leave it as it is.
        if (std::abs(angle) < 0.78) {
            rest = angle;
            return;
        }
        if (std::abs(angle) > 0x1p20) angle = std::fmod(angle, 2 * pi);
        // The first x86-64 has no instruction for floor().
        const double turns = angle * (2 / pi) + 0.5;
        int rounded = static_cast<int>(turns);
        if (rounded > turns) --rounded;
        const double whole = rounded;
        count = static_cast<unsigned>(rounded);
        rest = angle - whole * halfPiParts[0] - whole * halfPiParts[1] - whole * halfPiParts[2];
    }

    /// Gives the sine of the angle that is `further` quarter turns on.
    template <typename Series>
    double sine(unsigned further, const Series& series) const {
        const unsigned quarter = count + further;
        const double square = rest * rest;
        const double size = quarter % 2 == 0 ? rest - rest * square * polynomial(series.sine, -square)
                                             : 1 - square * polynomial(series.cosine, -square);
        return quarter % 4 < 2 ? size : -size;
    }
};

/// Gives atan(x) for x from 0 to 1, using the difference from the nearest eighth below.
double atanOfFraction(double x) {
    static constexpr std::array<double, 9> atEighths{0,
                                                     0.12435499454676144,
                                                     0.24497866312686414,
                                                     0.35877067027057225,
                                                     0.4636476090008061,
                                                     0.5585993153435624,
                                                     0.6435011087932844,
                                                     0.7188299996216245,
                                                     pi / 4};
    const double eighths = std::floor(x * 8);
    const double rest = (x - eighths / 8) / (1 + x * eighths / 8);
    const double square = rest * rest;
    return atEighths[static_cast<std::size_t>(eighths)] + (rest - rest * square * polynomial(inverseOdds, -square));
}

/// Gives e^rest * 2^twos, for a rest within ln(2)/2 of 0.
double scaledExp(double rest, double twos) {
    static constexpr auto terms = inverseFactorials<13>(1, 1);
    return std::ldexp(1 + rest * polynomial(terms, rest), static_cast<int>(twos));
}

/// Beyond this, every power is 0 or infinite.
constexpr double largestExponent = 1100;

/// This holds a logarithm as a whole power of two, and the natural logarithm of the factor that is left.
struct Logarithm {
    int twos = 0;
    double rest = 0;

    explicit Logarithm(double x) {
        if (!(x > 0 && x < infinity)) {
            rest = x >= 0 ? std::copysign(infinity, x - 1) : notANumber;
            return;
        }
        double factor = std::frexp(x, &twos);
        if (factor < std::numbers::sqrt2 / 2) {
            factor *= 2;
            --twos;
        }
        const double ratio = (factor - 1) / (factor + 1);
        const double square = ratio * ratio;
        rest = 2 * (ratio + ratio * square * polynomial(inverseOdds, square));
    }
};

/// The power is exact wherever the result fits, as for 10^2.
double wholePower(double base, unsigned exponent) {
    double power = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) power *= base;
        base *= base;
    }
    return power;
}

}  // namespace

double sin(double x) {
    return x == 0 ? x : std::isfinite(x) ? QuarterTurns(x).sine(0, doubleSeries) : notANumber;
}

double cos(double x) {
    return std::isfinite(x) ? QuarterTurns(x).sine(1, doubleSeries) : notANumber;
}

float sin(float x) {
    return x == 0 ? x : static_cast<float>(std::isfinite(x) ? QuarterTurns(x).sine(0, floatSeries) : notANumber);
}

float cos(float x) {
    return static_cast<float>(std::isfinite(x) ? QuarterTurns(x).sine(1, floatSeries) : notANumber);
}

double tan(double x) {
    return sin(x) / cos(x);
}

double asin(double x) {
    return atan2(x, std::sqrt((1 - x) * (1 + x)));
}

double acos(double x) {
    return atan2(std::sqrt((1 - x) * (1 + x)), x);
}

double atan(double x) {
    return atan2(x, 1.);
}

double atan2(double y, double x) {
    if (std::isnan(x) || std::isnan(y)) return notANumber;
    const double up = std::abs(y);
    const double across = std::abs(x);
    const double angle = up == 0        ? 0
                         : up == across ? pi / 4
                         : up < across  ? atanOfFraction(up / across)
                                        : pi / 2 - atanOfFraction(across / up);
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double x) {
    if (std::isnan(x)) return notANumber;
    x = std::clamp(x, -largestExponent, largestExponent);
    const double twos = std::floor(x * std::numbers::log2e + 0.5);
    return scaledExp(x - twos * ln2Parts[0] - twos * ln2Parts[1], twos);
}

double exp2(double x) {
    if (std::isnan(x)) return notANumber;
    x = std::clamp(x, -largestExponent, largestExponent);
    const double twos = std::floor(x + 0.5);
    return scaledExp((x - twos) * std::numbers::ln2, twos);
}

double log(double x) {
    const Logarithm parts(x);
    return parts.twos * ln2Parts[0] + (parts.twos * ln2Parts[1] + parts.rest);
}

double log2(double x) {
    const Logarithm parts(x);
    return parts.twos + parts.rest * std::numbers::log2e;
}

double pow(double base, double exponent) {
    constexpr double maxMultiplied = 16;
    const bool isWhole = exponent == std::floor(exponent);
    if (isWhole && std::abs(exponent) <= maxMultiplied) {
        const double power = wholePower(base, static_cast<unsigned>(std::abs(exponent)));
        return exponent < 0 ? 1 / power : power;
    }
    if (base < 0 && !isWhole && std::isfinite(base)) return notANumber;
    const double size = std::abs(base) == 1 ? 1 : exp2(exponent * log2(std::abs(base)));
    return std::signbit(base) && std::abs(std::fmod(exponent, 2)) == 1 ? -size : size;
}

double cbrt(double x) {
    if (x == 0 || !std::isfinite(x)) return x;
    const double guess = std::copysign(exp2(log2(std::abs(x)) / 3), x);
    return guess - (guess - x / (guess * guess)) / 3;  // This is one step of Newton's method.
}

double hypot(double x, double y) {
    return std::sqrt(x * x + y * y);
}

}  // namespace quadshot::math
