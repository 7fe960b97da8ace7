#include "core/ui/curves.h"

#include <array>
#include <utility>

#include "core/base/easing.h"

namespace quadshot::ui {
namespace {

/// Both lists are in the order of Creator 3's numbers.
constexpr auto easeFamilies = std::to_array<std::pair<std::string_view, Ease::Family>>({
    {"quad", Ease::Family::Quadratic},
    {"cubic", Ease::Family::Cubic},
    {"quart", Ease::Family::Quartic},
    {"quint", Ease::Family::Quintic},
    {"sine", Ease::Family::Sine},
    {"expo", Ease::Family::Exponential},
    {"circ", Ease::Family::Circle},
    {"elastic", Ease::Family::Elastic},
    {"back", Ease::Family::Back},
    {"bounce", Ease::Family::Bounce},
});
constexpr std::array<std::string_view, 4> easeEnds{"In", "Out", "InOut", "OutIn"};

Curve easeCurve(Ease::Family family, std::size_t ends) {
    return [ease = Ease{family, static_cast<Ease::Ends>(ends)}](double share) { return ease.inCreator(share); };
}

}  // namespace

Curve numberedCurve(int number) {
    constexpr int firstOfFamilies = 2;
    constexpr int smooth = firstOfFamilies + static_cast<int>(easeFamilies.size() * easeEnds.size());
    if (number < firstOfFamilies || number >= smooth)
        return namedCurve(number == 1 ? "constant" : number == smooth ? "smooth" : number == smooth + 1 ? "fade" : "");
    const auto index = static_cast<std::size_t>(number - firstOfFamilies);
    return easeCurve(easeFamilies.at(index / easeEnds.size()).second, index % easeEnds.size());
}

Curve namedCurve(std::string_view name) {
    if (name == "constant") return [](double /*q*/) { return 0.0; };
    if (name == "smooth") return [](double q) { return q * q * (3 - 2 * q); };
    if (name == "fade") return [](double q) { return q * q * q * (q * (6 * q - 15) + 10); };
    for (const auto& [prefix, family] : easeFamilies) {
        for (std::size_t ends = 0; name.starts_with(prefix) && ends < easeEnds.size(); ++ends) {
            if (name.substr(prefix.size()) == easeEnds.at(ends)) return easeCurve(family, ends);
        }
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
