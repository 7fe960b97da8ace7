#include "core/scene/effect/effect.h"

#include <algorithm>

#include <fmt/core.h>

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/scene/effect/builtin_glsl.h"

namespace quadshot {
namespace {

/// An effect with the shaders that the editor made of it, if its .meta has them.
struct OpenedEffect {
    EffectFile source;
    /// By the names of a pass's vertex and fragment programs.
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

std::shared_ptr<const OpenedEffect> openEffect(const Path& file, AssetStore& store) {
    Diagnostics none;
    if (file == Effect::builtinSprite) {
        return std::make_shared<OpenedEffect>(
            OpenedEffect{readEffectFile({file.string(), std::string(builtinSpriteEffect())}, none)});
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

/// `target` is a uniform, or some of its parts, as in "params.yz".
void setUniform(Uniforms& uniforms, std::string_view target, const std::vector<float>& value) {
    const std::vector<std::string_view> parts = split(target, '.');
    std::vector<float>& numbers = uniforms[std::string(parts[0])];
    if (parts.size() == 1) {
        numbers = value;
        return;
    }
    numbers.resize(4);
    for (std::size_t i = 0; i < std::min(parts[1].size(), value.size()); ++i)
        numbers[std::string_view("xyzwrgba").find(parts[1][i]) % 4] = value[i];
}

/// Leaves out zeros, which a uniform has by default, so that materials that draw alike have equal uniforms.
Uniforms uniformsOf(const EffectFile::Pass& pass, const Uniforms& given, const CompiledProgram& program) {
    Uniforms uniforms;
    for (const auto& [name, property] : pass.properties)
        setUniform(uniforms, property.target, given.contains(name) ? given.at(name) : property.value);
    for (const auto& [name, value] : given) {
        if (!pass.properties.contains(name) && program.declares(name)) uniforms[name] = value;
    }
    for (auto& [name, numbers] : uniforms) {
        while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
    }
    std::erase_if(uniforms, [&](const auto& each) { return each.second.empty(); });
    return uniforms;
}

Program programOf(const OpenedEffect& effect, const EffectFile::Pass& pass, Defines defines, const AssetStore& store) {
    const auto compiled = effect.compiled.find({pass.vertex, pass.fragment});
    const auto shaderOf = [&](ShaderStage stage) {
        if (compiled == effect.compiled.end()) return EffectShader::fromSource(effect.source, pass, stage, store);
        const auto& [vertex, fragment] = compiled->second;
        return EffectShader::fromCompiled(effect.source, pass, stage, stage == ShaderStage::Vertex ? vertex : fragment);
    };
    // The component decides these two. Its vertices are in the world's space.
    defines.erase("USE_TEXTURE");
    defines.erase("CC_USE_MODEL");
    Defines all = defines;
    all["USE_TEXTURE"] = 1;
    Program program{.name = Path(effect.source.file).filename().string(),
                    .vertex = shaderOf(ShaderStage::Vertex).finish(all),
                    .fragment = shaderOf(ShaderStage::Fragment).finish(all),
                    .customVertex = true,
                    .customFragment = true,
                    .dialect = ShaderDialect::Creator2};
    program.compile();
    const std::string both = program.vertex.bytes + program.fragment.bytes;
    const auto isSet = [&](const std::string& name, int value) {
        return both.find(fmt::format("#define {} {}\n", name, value)) != std::string::npos;
    };
    std::vector<std::string> chosen;
    for (const auto& [name, value] : defines) {
        if (value != 0 && isSet(name, value)) chosen.push_back(value == 1 ? name : fmt::format("{}={}", name, value));
    }
    if (!chosen.empty()) program.name += " (" + joined(chosen, ", ") + ")";
    return program;
}

}  // namespace

Effect::Effect(Path file, std::size_t technique, std::vector<PassValues> values, AssetStore& store)
    : file_(std::move(file)), technique_(technique), values_(std::move(values)) {
    const std::shared_ptr<const OpenedEffect> effect = openEffect(file_, store);
    const auto& techniques = effect->source.techniques;
    if (technique >= techniques.size()) {
        throw InputError({effect->source.file}, fmt::format("there is no technique {}, as the effect has {}", technique,
                                                            counted(techniques.size(), "technique")));
    }
    for (std::size_t index = 0; index < techniques[technique].size(); ++index) {
        const EffectFile::Pass& pass = techniques[technique][index];
        if (!pass.isDrawn) continue;
        const PassValues given = index < values_.size() ? values_[index] : PassValues{};
        Program program = programOf(*effect, pass, given.defines, store);
        const CompiledProgram& compiled = *program.compiled;
        Samplers samplers = given.images;
        // The component puts its own image there.
        std::erase_if(samplers, [&](const auto& each) {
            return each.first == "texture" || !(compiled.declares(each.first) || pass.properties.contains(each.first));
        });
        passes_.push_back({std::move(program), uniformsOf(pass, given.numbers, compiled), std::move(samplers),
                           pass.blend, pass.raster});
    }
}

void Effect::warnOfFaults(Diagnostics& diagnostics) const {
    for (const Pass& pass : passes_) {
        if (const std::optional<Diagnostic>& fault = pass.program.fault)
            diagnostics.warn(Warning::BrokenShader, fault->location, fault->message + "; the sprite shader is used");
    }
}

bool Effect::applyTo(Material& material, MaterialTable& table) const {
    if (passes_.empty()) return false;
    // The passes get their texture as the geometry is bound, so it is no part of the key.
    const Material* next = nullptr;
    for (auto pass = passes_.rbegin(); pass != passes_.rend(); ++pass) {
        Material made{.program = table.intern(pass->program),
                      .blend = pass->blend,
                      .depth = material.depth,
                      .uniforms = pass->uniforms.empty() ? nullptr : table.intern(pass->uniforms),
                      .samplers = pass->samplers.empty() ? nullptr : table.intern(pass->samplers),
                      .nextPass = next,
                      .raster = pass->raster};
        if (material.blend != straightAlpha) {
            made.blend = material.blend;
            made.raster = {.cull = pass->raster.cull};
        }
        made.mergeKey = table.mergeKeyOf(made);
        next = table.intern(made);
    }
    const Texture* texture = material.texture;
    material = *next;
    material.texture = texture;
    return true;
}

}  // namespace quadshot
