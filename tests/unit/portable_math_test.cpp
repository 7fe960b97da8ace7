#include "core/base/portable_math.h"

#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numbers>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/geometry.h"

namespace quadshot::testing {
namespace {

struct MathFunction {
    const char* name;
    double (*own)(double);
    double (*libms)(double);
    double min;
    double max;
};

// NOLINTNEXTLINE(bugprone-macro-parentheses): the name is qualified
#define QUADSHOT_BOTH(name) #name, math::name, [](double x) { return std::name(x); }
std::vector<MathFunction> mathFunctions() {
    return {{QUADSHOT_BOTH(sin), -7, 7},     {QUADSHOT_BOTH(sin), -1e6, 1e6}, {QUADSHOT_BOTH(cos), -7, 7},
            {QUADSHOT_BOTH(cos), -1e6, 1e6}, {QUADSHOT_BOTH(tan), -7, 7},     {QUADSHOT_BOTH(asin), -1, 1},
            {QUADSHOT_BOTH(acos), -1, 1},    {QUADSHOT_BOTH(atan), -9, 9},    {QUADSHOT_BOTH(exp), -700, 700},
            {QUADSHOT_BOTH(exp2), -40, 40},  {QUADSHOT_BOTH(log), 0, 3},      {QUADSHOT_BOTH(log2), 0, 1e4},
            {QUADSHOT_BOTH(cbrt), -50, 50}};
}
#undef QUADSHOT_BOTH

std::vector<double> samplesOf(const MathFunction& function) {
    constexpr int steps = 4001;
    std::vector<double> samples;
    for (int i = 0; i <= steps; ++i) samples.push_back(function.min + (function.max - function.min) * i / steps);
    return samples;
}

/// Within four units in the last place, and with the same sign even if it is 0.
void expectAsLibm(double own, double libms) {
    if (std::isnan(libms)) {
        EXPECT_TRUE(std::isnan(own)) << own;
        return;
    }
    EXPECT_DOUBLE_EQ(own, libms);
    EXPECT_EQ(std::signbit(own), std::signbit(libms));
}

}  // namespace

TEST(PortableMath, IsAsAccurateAsTheCLibrary) {
    for (const MathFunction& function : mathFunctions()) {
        SCOPED_TRACE(function.name);
        for (const double x : samplesOf(function)) expectAsLibm(function.own(x), function.libms(x));
    }
    for (int i = 1; i < 200; ++i) {
        for (int j = -30; j < 30; ++j) {
            const double power = std::pow(i / 50., j / 6.);
            EXPECT_NEAR(math::pow(i / 50., j / 6.), power, power * 1e-14);
            expectAsLibm(math::atan2(i - 100., j / 3.), std::atan2(i - 100., j / 3.));
        }
    }
}

TEST(PortableMath, TurnsByEachTenthOfADegreeAsTheEngineDoes) {
    for (int tenths = -7200; tenths <= 7200; ++tenths) {
        const float angle = toRadians(static_cast<float>(tenths) / 10);
        EXPECT_EQ(math::sin(angle), std::sin(angle)) << tenths;
        EXPECT_EQ(math::cos(angle), std::cos(angle)) << tenths;
    }
}

TEST(PortableMath, HasTheSpecialValuesOfTheCLibrary) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    const std::vector<double> values{0, -0., 1,  -1,  0.5,      -0.5,      2,           -2,
                                     3, -3,  17, -17, infinity, -infinity, std::nan("")};
    for (const double x : values) {
        for (const MathFunction& function : mathFunctions()) {
            SCOPED_TRACE(::testing::Message() << function.name << ' ' << x);
            expectAsLibm(function.own(x), function.libms(x));
        }
        for (const double y : values) {
            SCOPED_TRACE(::testing::Message() << x << ' ' << y);
            expectAsLibm(math::atan2(x, y), std::atan2(x, y));
            expectAsLibm(static_cast<float>(math::pow(x, y)), static_cast<float>(std::pow(x, y)));
        }
    }
    EXPECT_LE(std::abs(math::sin(1e300)), 1);
}

TEST(PortableMath, IsExactWhereLayoutsCountOnIt) {
    EXPECT_EQ(math::pow(10., 2.), 100);
    EXPECT_EQ(math::exp2(-10.), 0x1p-10);
    EXPECT_EQ(math::log2(1024.), 10);
    EXPECT_EQ(math::hypot(3., 4.), 5);
    EXPECT_EQ(math::atan2(1., 0.), std::numbers::pi / 2);
    EXPECT_EQ(math::cos(std::numbers::pi), -1);
}

/// A change of one bit here can change users' goldens.
TEST(PortableMath, KeepsEveryBit) {
    std::uint64_t digest = 0;
    for (const MathFunction& function : mathFunctions()) {
        for (const double x : samplesOf(function)) digest = digest * 31 + std::bit_cast<std::uint64_t>(function.own(x));
    }
    EXPECT_EQ(digest, 12929086069935783972U);
}

}  // namespace quadshot::testing
