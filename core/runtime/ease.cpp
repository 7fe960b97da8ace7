#include "core/runtime/ease.h"

#include <cmath>
#include <numbers>

#include "core/base/invariant.h"
#include "core/base/portable_math.h"

namespace quadshot {
namespace {

using Curve = float (*)(float, float);
constexpr float pi = std::numbers::pi_v<float>;

// Each family is given by its In curve.

float power(float t, float rate) {
    return math::pow(t, rate);
}

template <int Exponent>
float polynomial(float t, float /*rate*/) {
    float product = t;
    for (int i = 1; i < Exponent; ++i) product *= t;
    return product;
}

float sine(float t, float /*rate*/) {
    return 1 - math::cos(t * pi / 2);
}

float circle(float t, float /*rate*/) {
    return 1 - std::sqrt(1 - t * t);
}

float exponential(float t, float /*rate*/) {
    return t == 0 ? 0 : math::exp2(10 * (t - 1));
}

float back(float t, float overshoot) {
    return t * t * ((overshoot + 1) * t - overshoot);
}

float elastic(float t, float period) {
    return t == 0 ? 0 : math::exp2(10 * (t - 1)) * math::cos(2 * pi * (t - 1) / period);
}

float bounce(float t, float /*rate*/) {
    const float x = (1 - t) * 2.75F;
    const auto arc = [&](float middle, float base) { return (x - middle) * (x - middle) + base; };
    return 1 - (x < 1 ? arc(0, 0) : x < 2 ? arc(1.5F, 0.75F) : x < 2.5F ? arc(2.25F, 0.9375F) : arc(2.625F, 0.984375F));
}

template <Curve In>
float easeOut(float t, float rate) {
    return 1 - In(1 - t, rate);
}

template <Curve In>
float easeInOut(float t, float rate) {
    return t < 0.5F ? In(2 * t, rate) / 2 : 1 - In(2 - 2 * t, rate) / 2;
}

struct EaseType {
    Ease ease;
    bool takesRate = false;
};

std::vector<std::pair<std::string, EaseType>> easeTypes() {
    std::vector<std::pair<std::string, EaseType>> types;
    const auto family = [&]<Curve In>(const std::string& name, float rate = 0) {
        types.push_back({name + "In", {{In, rate}, rate != 0}});
        types.push_back({name + "Out", {{easeOut<In>, rate}, rate != 0}});
        types.push_back({name + "InOut", {{easeInOut<In>, rate}, rate != 0}});
    };
    family.operator()<sine>("Sine");
    family.operator()<polynomial<2>>("QuadraticAction");
    family.operator()<polynomial<3>>("CubicAction");
    family.operator()<polynomial<4>>("QuarticAction");
    family.operator()<polynomial<5>>("QuinticAction");
    family.operator()<circle>("CircleAction");
    family.operator()<bounce>("Bounce");
    family.operator()<elastic>("Elastic", 0.3F);

    // In these the engine departs from the pattern.
    constexpr float overshoot = 1.70158F;
    types.insert(
        types.end(),
        {
            {"In", {{power, 2}, true}},
            {"Out", {{[](float t, float rate) { return power(t, 1 / rate); }, 2}, true}},
            {"InOut", {{easeInOut<power>, 2}, true}},
            {"ExponentialIn", {{[](float t, float rate) { return t == 0 ? 0 : exponential(t, rate) - 0.001F; }, 0}}},
            {"ExponentialOut", {{easeOut<exponential>, 0}}},
            {"ExponentialInOut", {{easeInOut<exponential>, 0}}},
            {"BackIn", {{back, overshoot}}},
            {"BackOut", {{easeOut<back>, overshoot}}},
            {"BackInOut", {{easeInOut<back>, overshoot * 1.525F}}},
        });
    return types;
}

}  // namespace

std::vector<std::string> easeNames() {
    std::vector<std::string> names;
    for (const auto& [name, type] : easeTypes()) names.push_back(name);
    return names;
}

Ease easeNamed(std::string_view name) {
    static const auto types = easeTypes();
    const auto found = std::ranges::find(types, name, [](const auto& type) -> std::string_view { return type.first; });
    QUADSHOT_ASSERT(found != types.end());
    return found->second.ease;
}

std::optional<Ease> readEase(Fields& fields) {
    const std::optional<Value> name = fields.find("ease");
    const std::optional<Value> rate = fields.find("rate");
    const std::optional<EaseType> type = name ? std::optional(name->lookUp(easeTypes())) : std::nullopt;
    if (rate && !(type && type->takesRate))
        rate->warn(Warning::IgnoredKey, "\"rate\" applies only to the eases In, Out, InOut and Elastic");
    if (!type) return std::nullopt;
    return rate && type->takesRate ? Ease{type->ease.curve, rate->positive()} : type->ease;
}

}  // namespace quadshot
