#include "core/runtime/ease.h"

#include <array>
#include <utility>

namespace quadshot {
namespace {

std::vector<std::pair<std::string, Ease>> easeTypes() {
    using enum Ease::Family;
    constexpr auto families = std::to_array<std::pair<const char*, Ease::Family>>({
        {"Sine", Sine},
        {"QuadraticAction", Quadratic},
        {"CubicAction", Cubic},
        {"QuarticAction", Quartic},
        {"QuinticAction", Quintic},
        {"CircleAction", Circle},
        {"Bounce", Bounce},
        {"Elastic", Elastic},
        {"", Power},
        {"Exponential", Exponential},
        {"Back", Back},
    });
    std::vector<std::pair<std::string, Ease>> types;
    for (const auto& [name, family] : families) {
        types.emplace_back(std::string(name) + "In", Ease{family, Ease::Ends::In});
        types.emplace_back(std::string(name) + "Out", Ease{family, Ease::Ends::Out});
        types.emplace_back(std::string(name) + "InOut", Ease{family, Ease::Ends::InOut});
    }
    return types;
}

}  // namespace

std::vector<std::string> easeNames() {
    std::vector<std::string> names;
    for (const auto& [name, type] : easeTypes()) names.push_back(name);
    return names;
}

std::optional<Ease> readEase(Fields& fields) {
    const std::optional<Value> name = fields.find("ease");
    const std::optional<Value> rate = fields.find("rate");
    std::optional<Ease> ease = name ? std::optional(name->lookUp(easeTypes())) : std::nullopt;
    if (!rate) return ease;
    if (ease && (ease->family == Ease::Family::Power || ease->family == Ease::Family::Elastic)) {
        ease->rate = rate->positive();
    } else {
        rate->warn(Warning::IgnoredKey, "\"rate\" applies only to the eases In, Out, InOut and Elastic");
    }
    return ease;
}

}  // namespace quadshot
