#include <algorithm>
#include <iterator>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator/asset_resolver.h"
#include "core/scene/effect/effect_keys.h"

namespace quadshot::creator {
namespace {

/// Reads a number, a vector, a colour, a matrix or a list of these.
std::vector<float> numbersOf(const Json& value) {
    const auto bound = static_cast<float>(limits::magnitude.max);
    std::vector<float> numbers;
    const auto add = [&](const Json& number) {
        numbers.push_back(std::clamp(toFloat(number, number.boolean() ? 1 : 0), -bound, bound));
    };
    if (value["__type__"].text() == "cc.Color") {
        const Color color = toColor(value, black);
        for (const int channel : {color.r, color.g, color.b, color.a}) add(channel / 255.0);
    } else if (value.has("m00")) {
        for (int i = 0; i < 16; ++i) add(value[fmt::format("m{:02}", i)]);
    } else if (value.isObject()) {
        for (const char* axis : {"x", "y", "z", "w"}) add(value[axis]);
    } else if (value.isArray()) {
        for (const Json& item : value.items()) {
            if (item.isObject()) std::ranges::copy(numbersOf(item), std::back_inserter(numbers));
            if (!item.isObject()) add(item);
        }
    } else {
        add(value);
    }
    return numbers;
}

}  // namespace

ui::EffectUse::Pass AssetResolver::readPass(const Json& props, const Json& defines, const Path& material) {
    ui::EffectUse::Pass pass;
    for (const auto& [name, value, position] : defines.members()) pass.defines[name] = defineOf(value).value_or("0");
    for (const auto& [name, value, position] : props.members()) {
        // Creator 2's components put their own image in "texture", and Creator 3 allows no such name.
        if (value.isNull() || name == "texture") continue;
        if (!value.has("__uuid__")) {
            pass.numbers[name] = numbersOf(value);
            continue;
        }
        auto& [image, problem, shownName] = pass.images[name];
        image = makeImage(value["__uuid__"].text(), problem);
        if (problem && problem->kind == Warning::Skipped)
            problem = {Warning::MissingMaterial, problem->message + "; " + inQuotes(material.filename().string()) +
                                                     " uses it as " + inQuotes(name)};
    }
    return pass;
}

}  // namespace quadshot::creator
