#include "core/scene/effect/effect_keys.h"

#include "core/scene/effect/effect.h"

namespace quadshot {
namespace {

PassValues readPassValues(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    PassValues pass;
    if (const auto defines = fields.find("defines")) {
        for (const auto& [name, given] : defines->entries())
            pass.defines[name] = given.json().isBoolean() ? static_cast<int>(given.boolean()) : given.integer();
    }
    if (const auto properties = fields.find("properties")) {
        for (const auto& [name, given] : properties->entries()) {
            if (given.json().isText()) {
                pass.images[name] = &assets.texture(given);
            } else if (given.json().isArray()) {
                pass.numbers[name] = given.listOf([](const Value& item) { return item.number(); });
            } else {
                pass.numbers[name] = {given.number()};
            }
        }
    }
    fields.finish("effectPass");
    return pass;
}

}  // namespace

std::shared_ptr<const Effect> readEffectKeys(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    const Value name = fields.need("file");
    const Path file = name.text() == Effect::builtinSprite ? Path(name.text()) : assets.locate(name);
    const auto technique = static_cast<std::size_t>(fields.integer("technique", 0, 0));
    std::vector<PassValues> passes;
    for (const Value& pass : fields.list("passes")) passes.push_back(readPassValues(pass, assets));
    fields.finish("effect");
    auto effect = std::make_shared<Effect>(file, technique, std::move(passes), assets.store());
    effect->warnOfFaults(assets.diagnostics());
    return effect;
}

JsonBuilder writeEffectKeys(const Effect& effect, const NodeWriteContext::Scene& scene) {
    std::vector<JsonBuilder> passes;
    for (const PassValues& pass : effect.values()) {
        JsonBuilder defines;
        JsonBuilder properties;
        for (const auto& [name, value] : pass.defines) defines.set(name, value);
        for (const auto& [name, numbers] : pass.numbers) properties.set(name, numbers);
        for (const auto& [name, texture] : pass.images) properties.set(name, scene.nameOf(*texture));
        passes.emplace_back().set("defines", defines).set("properties", properties);
    }
    const Path& file = effect.file();
    JsonBuilder out;
    out.set("file", file == Effect::builtinSprite ? file.string() : scene.nameOf(file));
    return out.setUnless("technique", effect.technique(), 0).set("passes", passes);
}

}  // namespace quadshot
