#include "core/scene/effect/effect_keys.h"

#include "core/base/text.h"
#include "core/scene/effect/effect.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

std::vector<float> readNumbers(const Value& value) {
    return value.json().isArray() ? value.listOf([](const Value& item) { return item.number(); })
                                  : std::vector{value.number()};
}

PassState readPassState(const Value& value) {
    Fields fields(value);
    PassState state;
    for (const StateKey& key : stateKeys()) {
        const std::optional<Value> given = fields.find(key.name);
        if (!given) continue;
        state[std::string(key.name)] = key.isFlag()        ? static_cast<int>(given->boolean())
                                       : key.words.empty() ? given->integer(0, key.largest)
                                                           : key.numberOf(given->text(), given->location());
    }
    fields.finish("effectState");
    return state;
}

JsonBuilder writePassState(const PassState& state) {
    JsonBuilder out;
    for (const StateKey& key : stateKeys()) {
        const auto given = state.find(key.name);
        if (given == state.end()) continue;
        const auto& [name, number] = *given;
        out.set(name, key.isFlag()        ? Json(number != 0)
                      : key.words.empty() ? Json(number)
                                          : Json(key.words[static_cast<std::size_t>(number)]));
    }
    return out;
}

PassValues readPassValues(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    PassValues pass;
    fields.read("defines", pass.defines, readDefines);
    fields.read("uniforms", pass.uniforms, readWholeUniforms);
    fields.read("state", pass.state, readPassState);
    if (const auto properties = fields.find("properties")) {
        for (const auto& [name, given] : properties->entries()) {
            if (given.json().isText()) {
                pass.images[name] = &assets.texture(given);
            } else {
                pass.numbers[name] = readNumbers(given);
            }
        }
    }
    fields.finish("effectPass");
    return pass;
}

}  // namespace

Defines readDefines(const Value& value) {
    Defines defines;
    for (const auto& [name, given] : value.entries()) {
        const std::optional<std::string> text = defineOf(given.json());
        if (!text) given.failExpecting("true, false, a whole number or one word");
        defines[name] = *text;
    }
    return defines;
}

Uniforms readWholeUniforms(const Value& value) {
    Uniforms uniforms;
    for (const auto& [name, given] : value.entries()) uniforms[name] = readNumbers(given);
    return uniforms;
}

std::optional<std::string> defineOf(const Json& value) {
    if (value.isBoolean()) return value.boolean() ? "1" : "0";
    if (value.isNumber()) return std::to_string(value.integer());
    const std::vector<GlslToken> tokens = tokensOf(value.text());
    const bool isOneWord = tokens.size() == 1 && (tokens[0].isName() || parseInteger(tokens[0].text));
    return isOneWord ? std::optional(std::string(tokens[0].text)) : std::nullopt;
}

std::shared_ptr<const Effect> readEffectKeys(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    const Value name = fields.need("file");
    const Path file = Effect::isBuiltin(name.text()) ? Path(name.text()) : assets.locate(name);
    const auto technique = static_cast<std::size_t>(fields.integer("technique", 0, 0));
    const ShaderDialect dialect =
        fields.integer("creator", 2, 2, 3) == 3 ? ShaderDialect::Creator3 : ShaderDialect::Creator2;
    std::vector<PassValues> passes;
    for (const Value& pass : fields.list("passes")) passes.push_back(readPassValues(pass, assets));
    fields.finish("effect");
    auto effect = std::make_shared<Effect>(file, dialect, technique, std::move(passes), assets.store());
    effect->warnOfFaults(assets.diagnostics());
    return effect;
}

JsonBuilder writeEffectKeys(const Effect& effect, const NodeWriteContext::Scene& scene) {
    std::vector<JsonBuilder> passes;
    for (const PassValues& pass : effect.values()) {
        JsonBuilder defines;
        JsonBuilder properties;
        JsonBuilder uniforms;
        for (const auto& [name, value] : pass.defines) {
            const std::optional<int> number = parseInteger(value);
            defines.set(name, number ? Json(*number) : Json(value));
        }
        for (const auto& [name, numbers] : pass.uniforms) uniforms.set(name, numbers);
        for (const auto& [name, numbers] : pass.numbers) properties.set(name, numbers);
        for (const auto& [name, texture] : pass.images) properties.set(name, scene.nameOf(*texture));
        passes.emplace_back().set("defines", defines).set("properties", properties);
        if (!pass.uniforms.empty()) passes.back().set("uniforms", uniforms);
        if (!pass.state.empty()) passes.back().set("state", writePassState(pass.state));
    }
    const Path& file = effect.file();
    JsonBuilder out;
    out.set("file", Effect::isBuiltin(file) ? file.string() : scene.nameOf(file));
    if (effect.dialect() == ShaderDialect::Creator3) out.set("creator", 3);
    return out.setUnless("technique", effect.technique(), 0).set("passes", passes);
}

}  // namespace quadshot
