#include "core/ui/curves.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>

#include "core/base/portable_math.h"

namespace quadshot::ui {
namespace {

/// A family's In curve.
using Easing = double (*)(double);

constexpr double backOvershoot = 1.70158;

double easeBack(double q, double overshoot) {
    return q * q * ((overshoot + 1) * q - overshoot);
}

double easeBounce(double q) {
    const double x = (1 - q) * 2.75;
    const auto arc = [&](double middle, double base) { return (x - middle) * (x - middle) + base; };
    return 1 - (x < 1 ? arc(0, 0) : x < 2 ? arc(1.5, 0.75) : x < 2.5 ? arc(2.25, 0.9375) : arc(2.625, 0.984375));
}

/// They are in the order of Creator 3's numbers.
constexpr auto easings = std::to_array<std::pair<std::string_view, Easing>>({
    {"quad", [](double q) { return q * q; }},
    {"cubic", [](double q) { return q * q * q; }},
    {"quart", [](double q) { return q * q * q * q; }},
    {"quint", [](double q) { return q * q * q * q * q; }},
    {"sine", [](double q) { return 1 - math::cos(q * std::numbers::pi / 2); }},
    {"expo", [](double q) { return q == 0 ? 0 : math::exp2(10 * (q - 1)); }},
    {"circ", [](double q) { return 1 - std::sqrt(1 - q * q); }},
    {"elastic",
     [](double q) { return q == 0 ? 0 : -math::exp2(10 * (q - 1)) * math::sin(5 * std::numbers::pi * (q - 1.1)); }},
    {"back", [](double q) { return easeBack(q, backOvershoot); }},
    {"bounce", easeBounce},
});

Curve inThenOut(Easing in) {
    return [in](double q) { return q < 0.5 ? in(2 * q) / 2 : 1 - in(2 - 2 * q) / 2; };
}

}  // namespace

Curve numberedCurve(int number) {
    constexpr std::array ends{"In", "Out", "InOut", "OutIn"};
    constexpr int firstOfFamilies = 2;
    constexpr int smooth = firstOfFamilies + static_cast<int>(easings.size() * ends.size());
    if (number < firstOfFamilies || number >= smooth)
        return namedCurve(number == 1 ? "constant" : number == smooth ? "smooth" : number == smooth + 1 ? "fade" : "");
    const auto index = static_cast<std::size_t>(number - firstOfFamilies);
    return namedCurve(std::string(easings.at(index / ends.size()).first) + ends.at(index % ends.size()));
}

Curve namedCurve(std::string_view name) {
    if (name == "constant") return [](double /*q*/) { return 0.0; };
    if (name == "smooth") return [](double q) { return q * q * (3 - 2 * q); };
    if (name == "fade") return [](double q) { return q * q * q * (q * (6 * q - 15) + 10); };
    if (name == "backInOut") return inThenOut([](double q) { return easeBack(q, backOvershoot * 1.525); });
    for (const auto& family : easings) {
        if (!name.starts_with(family.first)) continue;
        const Easing in = family.second;
        const std::string_view ends = name.substr(family.first.size());
        if (ends == "In") return in;
        if (ends == "Out") return [in](double q) { return 1 - in(1 - q); };
        if (ends == "InOut") return inThenOut(in);
        if (ends == "OutIn")
            return [in](double q) { return q < 0.5 ? (1 - in(1 - 2 * q)) / 2 : (1 + in(2 * q - 1)) / 2; };
    }
    return {};
}

double solveBezier(double first, double second, double wanted) {
    constexpr int halvings = 48;
    double low = 0;
    double high = 1;
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        (pointOnBezier(0.0, first, second, 1.0, middle) < wanted ? low : high) = middle;
    }
    return low;
}

Curve bezierCurve(glm::dvec2 first, glm::dvec2 second) {
    return [first, second](double share) {
        return pointOnBezier(0.0, first.y, second.y, 1.0, solveBezier(first.x, second.x, share));
    };
}

}  // namespace quadshot::ui
