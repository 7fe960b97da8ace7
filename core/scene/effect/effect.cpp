#include "core/scene/effect/effect.h"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/scene/effect/builtin_creator3.h"
#include "core/scene/effect/builtin_glsl.h"
#include "core/scene/effect/coordinate_use.h"
#include "core/scene/effect/creator3_source.h"
#include "core/scene/effect/effect_shader.h"
#include "core/scene/effect/pass_values.h"

namespace quadshot {
namespace {

/// This is an effect with the shaders that the editor made of it, if its .meta has them.
struct OpenedEffect {
    EffectFile source;
    /// The key is the names of a pass's vertex and fragment programs.
    std::map<std::pair<std::string, std::string>, std::pair<std::string, std::string>> compiled{};
};

void addCompiledShaders(OpenedEffect& effect, const Json& list) {
    // The list has an entry for each pair of programs, in the order of their first use.
    for (const auto& technique : effect.source.techniques) {
        for (const EffectFile::Pass& pass : technique) {
            const Json& next = list.at(effect.compiled.size())["glsl1"];
            effect.compiled.try_emplace({pass.vertex, pass.fragment}, next["vert"].text(), next["frag"].text());
        }
    }
    const auto isLacking = [](const auto& entry) { return entry.second.first.empty() || entry.second.second.empty(); };
    if (effect.compiled.size() != list.items().size() || std::ranges::any_of(effect.compiled, isLacking))
        effect.compiled.clear();
}

std::shared_ptr<const OpenedEffect> openEffect(const Path& file, ShaderDialect dialect, AssetStore& store) {
    Diagnostics none;
    if (Effect::isBuiltin(file)) {
        if (dialect == ShaderDialect::Creator2 && file != Effect::builtinSprite)
            throw InputError({file.string()}, "only Creator 3 has this effect");
        const std::string text = dialect == ShaderDialect::Creator2 ? std::string(builtinSpriteEffect())
                                                                    : builtinCreator3Effect(file.string()).value();
        return std::make_shared<OpenedEffect>(OpenedEffect{readEffectFile({file.string(), text}, none)});
    }
    return store.cached<OpenedEffect>(file, none, [&](Diagnostics& own) {
        OpenedEffect effect{readEffectFile(store.files().read(file), own)};
        const Path meta = file.string() + ".meta";
        store.requireInsideRoot(meta, {});
        if (store.files().exists(meta))
            addCompiledShaders(effect, parseJson(store.files().read(meta), own)["compiledShaders"]);
        return effect;
    });
}

std::pair<Source, Source> creator2Stages(const OpenedEffect& effect, const EffectFile::Pass& pass, Defines defines,
                                         const AssetStore& store) {
    const auto compiled = effect.compiled.find({pass.vertex, pass.fragment});
    const auto shaderOf = [&](ShaderStage stage) {
        if (compiled == effect.compiled.end()) return EffectShader::fromSource(effect.source, pass, stage, store);
        const auto& [vertex, fragment] = compiled->second;
        return EffectShader::fromCompiled(effect.source, pass, stage, stage == ShaderStage::Vertex ? vertex : fragment);
    };
    defines["USE_TEXTURE"] = "1";
    Source vertex = shaderOf(ShaderStage::Vertex).finish(defines);
    return {std::move(vertex), shaderOf(ShaderStage::Fragment).finish(defines)};
}

Program programOf(const OpenedEffect& effect, const EffectFile::Pass& pass, ShaderDialect dialect, Defines defines,
                  const AssetStore& store) {
    if (dialect == ShaderDialect::Creator2) {
        // The component decides these two. Its vertices are in the world's space.
        defines.erase("USE_TEXTURE");
        defines.erase("CC_USE_MODEL");
    }
    auto [vertex, fragment] = dialect == ShaderDialect::Creator2 ? creator2Stages(effect, pass, defines, store)
                                                                 : creator3Stages(effect.source, pass, defines, store);
    Program program{.name = Path(effect.source.file).filename().string(),
                    .vertex = std::move(vertex),
                    .fragment = std::move(fragment),
                    .customVertex = true,
                    .customFragment = true,
                    .dialect = dialect};
    program.compile();
    const std::string both = program.vertex.bytes + program.fragment.bytes;
    std::vector<std::string> chosen;
    for (const auto& [name, value] : defines) {
        if (value != "0" && both.find(fmt::format("#define {} {}\n", name, value)) != std::string::npos)
            chosen.push_back(value == "1" ? name : fmt::format("{}={}", name, value));
    }
    if (!chosen.empty()) program.name += " (" + joined(chosen, ", ") + ")";
    return program;
}

bool isSwitchedOff(const EffectFile::Pass& pass, const Defines& defines) {
    return !pass.switchedOnBy.empty() && (!defines.contains(pass.switchedOnBy) || defines.at(pass.switchedOnBy) == "0");
}

}  // namespace

Effect::Effect(Path file, ShaderDialect dialect, std::size_t technique, std::vector<PassValues> values,
               AssetStore& store)
    : file_(std::move(file)), dialect_(dialect), technique_(technique), values_(std::move(values)) {
    const std::shared_ptr<const OpenedEffect> effect = openEffect(file_, dialect, store);
    source_ = {effect, &effect->source};
    const auto& techniques = source_->techniques;
    if (technique >= techniques.size()) {
        throw InputError({source_->file}, fmt::format("there is no technique {}, as the effect has {}", technique,
                                                      counted(techniques.size(), "technique")));
    }
    std::optional<DepthTest> firstDepth;
    for (std::size_t index = 0; index < techniques[technique].size(); ++index) {
        const EffectFile::Pass& pass = techniques[technique][index];
        const PassValues given = valuesFor(pass, index, values_);
        if (isSwitchedOff(pass, given.defines)) continue;
        DrawState state = drawStateOf(given.state, dialect);
        if (!firstDepth) firstDepth = state.raster.depth;
        // Creator 3's batcher gives all the passes the depth state of the first.
        if (dialect == ShaderDialect::Creator3) state.raster.depth = *firstDepth;
        if (!pass.isDrawn) continue;
        const auto program = std::make_shared<const Program>(programOf(*effect, pass, dialect, given.defines, store));
        const CompiledProgram& compiled = *program->compiled;
        const Samplers samplers = samplersOf(pass, given, compiled);
        passes_.push_back({index, program, uniformsOf(pass, given, compiled), samplers, state,
                           program->fault || countsOnCoordinates(compiled, samplers)});
    }
}

bool Effect::needsOwnTexture() const {
    return std::ranges::any_of(passes_, &Pass::needsOwnTexture);
}

const Uniforms* Effect::uniformsIn(std::size_t pass) const {
    const auto drawn = std::ranges::find(passes_, pass, &Pass::index);
    return drawn != passes_.end() ? &drawn->uniforms : nullptr;
}

void Effect::setNumber(std::size_t pass, const std::string& name, std::size_t index, float number) {
    const auto drawn = std::ranges::find(passes_, pass, &Pass::index);
    if (drawn == passes_.end()) return;
    const auto [uniform, first] = targetOf(source_->techniques[technique_][pass], name);
    if (!drawn->program->compiled->declares(uniform)) return;
    std::vector<float>& numbers = drawn->uniforms[uniform];
    numbers.resize(std::max(numbers.size(), first + index + 1));
    numbers[first + index] = number;
    values_.resize(std::max(values_.size(), pass + 1));
    values_[pass].uniforms[uniform] = numbers;
}

void Effect::warnOfFaults(Diagnostics& diagnostics) const {
    for (const Pass& pass : passes_) {
        if (const std::optional<Diagnostic>& fault = pass.program->fault)
            diagnostics.warn(Warning::BrokenShader, fault->location, fault->message + "; the sprite shader is used");
    }
}

DrawState Effect::stateFor(const Pass& pass, Blend blend, const User& user) const {
    DrawState state = pass.state;
    if (dialect_ == ShaderDialect::Creator2 ? blend != straightAlpha : user.setsBlendFactors && state.blends) {
        state.blend = blend;
        state.raster.equation = state.raster.alphaEquation = RasterState::Equation::Add;
        state.raster.alphaBlend.reset();
    }
    return state;
}

bool Effect::applyTo(Material& material, const User& user, MaterialTable& table) const {
    if (passes_.empty()) return false;
    // The passes get their texture as the geometry is bound, so it is no part of the key.
    const Material* next = nullptr;
    for (auto pass = passes_.rbegin(); pass != passes_.rend(); ++pass) {
        Program program = *pass->program;
        if (dialect_ == ShaderDialect::Creator3) program.name = user.material.value_or(program.name);
        const DrawState state = stateFor(*pass, material.blend, user);
        Material made{.program = table.intern(program),
                      .blend = state.blend,
                      .depth = material.depth,
                      .uniforms = pass->uniforms.empty() ? nullptr : table.intern(pass->uniforms),
                      .samplers = pass->samplers.empty() ? nullptr : table.intern(pass->samplers),
                      .nextPass = next,
                      .raster = state.raster};
        made.mergeKey = table.mergeKeyOf(made);
        next = table.intern(made);
    }
    const Material plain = std::exchange(material, *next);
    material.texture = plain.texture;
    material.isPrivate = material.isPrivateForUniforms = plain.isPrivateForUniforms;
    return true;
}

}  // namespace quadshot
