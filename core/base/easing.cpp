#include "core/base/easing.h"

#include <cmath>
#include <numbers>

#include "core/base/portable_math.h"

namespace quadshot {
namespace {

template <typename Real>
Real bounceIn(Real t) {
    const Real x = (1 - t) * 2.75F;
    const auto arc = [&](Real middle, Real base) { return (x - middle) * (x - middle) + base; };
    return 1 - (x < 1 ? arc(0, 0) : x < 2 ? arc(1.5F, 0.75F) : x < 2.5F ? arc(2.25F, 0.9375F) : arc(2.625F, 0.984375F));
}

template <typename Real>
Real easeIn(const Ease& ease, Real t, Real period) {
    constexpr Real pi = std::numbers::pi_v<Real>;
    const Real overshoot = static_cast<Real>(1.70158) * static_cast<Real>(ease.ends == Ease::Ends::InOut ? 1.525 : 1);
    using enum Ease::Family;
    switch (ease.family) {
        case Sine: return 1 - math::cos(t * pi / 2);
        case Quadratic: return t * t;
        case Cubic: return t * t * t;
        case Quartic: return t * t * t * t;
        case Quintic: return t * t * t * t * t;
        case Exponential: return t == 0 ? 0 : math::exp2(10 * (t - 1));
        case Circle: return 1 - std::sqrt(1 - t * t);
        case Elastic: return t == 0 ? 0 : math::exp2(10 * (t - 1)) * math::cos(2 * pi * (t - 1) / period);
        case Back: return t * t * ((overshoot + 1) * t - overshoot);
        case Bounce: return bounceIn(t);
        case Power: break;
    }
    return math::pow(t, Real{ease.rate.value_or(2)});
}

/// All of a family's curves follow from its In curve.
template <typename Real>
Real easeAt(const Ease& ease, Real t, Real usualPeriod) {
    const auto in = [&](Real share) { return easeIn<Real>(ease, share, ease.rate ? *ease.rate : usualPeriod); };
    using enum Ease::Ends;
    switch (ease.ends) {
        case In: break;
        case Out: return 1 - in(1 - t);
        case InOut: return t < 0.5F ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2;
        case OutIn: return t < 0.5F ? (1 - in(1 - 2 * t)) / 2 : (1 + in(2 * t - 1)) / 2;
    }
    return in(t);
}

}  // namespace

float Ease::inCocos2dx(float share) const {
    // The engine departs from the pattern in two curves.
    if (family == Family::Power && ends == Ends::Out) return math::pow(share, 1 / rate.value_or(2));
    const float weight = easeAt(*this, share, 0.3F);
    return family == Family::Exponential && ends == Ends::In && share != 0 ? weight - 0.001F : weight;
}

double Ease::inCreator(double share) const {
    return easeAt(*this, share, 0.4);
}

}  // namespace quadshot
