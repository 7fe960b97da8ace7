#include "core/record/live_effect.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/base/limits.h"
#include "core/scene/effect/effect.h"
#include "core/scene/effect/effect_keys.h"

namespace quadshot::record {
namespace {

/// Gives nothing if the effect cannot be run. That is reported when the recording is drawn.
std::optional<Effect> effectOf(const ui::EffectUse& use, AssetStore& store) {
    std::vector<PassValues> values;
    for (const ui::EffectUse::Pass& pass : use.passes) values.push_back({pass.defines, pass.numbers});
    try {
        return Effect(use.file, use.dialect, use.technique, std::move(values), store);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Json changedDefines(const Json& facts, const Defines& saved) {
    Json changed;
    for (const auto& [name, value, position] : facts["defines"].members()) {
        // A skeleton and a particle system set these in their copies, as quadshot does.
        if (name == "USE_LOCAL" || name == "TWO_COLORED") continue;
        const std::optional<std::string> text = defineOf(value);
        if (text && *text != (saved.contains(name) ? saved.at(name) : "0")) changed.set(name, value);
    }
    return changed;
}

Json changedUniforms(const Json& facts, const Uniforms& saved) {
    const auto bound = static_cast<double>(limits::magnitude.max);
    Json changed;
    for (const auto& [name, value, position] : facts["uniforms"].members()) {
        std::vector<float> usual = saved.contains(name) ? saved.at(name) : std::vector<float>();
        usual.resize(value.items().size());
        const auto isSame = [](const Json& live, float number) { return std::abs(live.number() - number) < 1e-6; };
        const auto bounded = [&](const Json& live) { return std::clamp(live.number(), -bound, bound); };
        if (!std::ranges::equal(value.items(), usual, isSame)) changed.set(name, Json::arrayOf(value.items(), bounded));
    }
    return changed;
}

Json changedImages(const Json& facts, const ui::EffectUse::Pass& saved, const NameTexture& nameTexture) {
    Json changed;
    for (const auto& [name, value, position] : facts["images"].members()) {
        Json named = nameTexture(value, saved.images.contains(name) ? saved.images.at(name).asset.get() : nullptr);
        if (!named.isNull()) changed.set(name, std::move(named));
    }
    return changed;
}

}  // namespace

void addEffectChanges(const Json& facts, const ui::EffectUse& saved, const NameTexture& nameTexture, AssetStore& store,
                      Json& written) {
    const Json& live = facts["passes"];
    limits::effectPasses.check(live.items().size(), {saved.file.string()});
    ui::EffectUse use = saved;
    use.technique = static_cast<std::size_t>(std::max(facts["technique"].integer(static_cast<int>(use.technique)), 0));
    if (use.technique != saved.technique) written.set("technique", use.technique);
    use.passes.resize(std::max(use.passes.size(), live.items().size()));
    const std::optional<Effect> effect = effectOf(use, store);
    if (!effect) return;

    Json::Array passes;
    for (std::size_t index = 0; index < live.items().size(); ++index) {
        const Json& pass = live.at(index);
        const Uniforms* usual = effect->uniformsIn(index);
        Json changes = Json::Object();
        for (const auto& [key, value] : {std::pair("defines", changedDefines(pass, use.passes[index].defines)),
                                         {"uniforms", changedUniforms(pass, usual != nullptr ? *usual : Uniforms())},
                                         {"images", changedImages(pass, use.passes[index], nameTexture)}}) {
            if (!value.isNull()) changes.set(key, value);
        }
        passes.push_back(std::move(changes));
    }
    while (!passes.empty() && passes.back().members().empty()) passes.pop_back();
    if (!passes.empty()) written.set("passes", std::move(passes));
}

}  // namespace quadshot::record
