#include "core/scene/effect/pass_values.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace quadshot {
namespace {

std::size_t channelNamed(char letter) {
    return std::string_view("xyzwrgba").find(letter) % 4;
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
        numbers[channelNamed(parts[1][i])] = value[i];
}

std::vector<float> withColorSquared(std::vector<float> numbers) {
    for (std::size_t i = 0; i < std::min<std::size_t>(numbers.size(), 3); ++i) numbers[i] *= numbers[i];
    return numbers;
}

/// Creator 3 gives each item of an array the property's default.
void repeatOverArrays(Uniforms& defaults, const CompiledStage& stage) {
    for (const ShaderVariable& uniform : stage.uniforms) {
        const auto found = defaults.find(uniform.name);
        if (found == defaults.end() || found->second.size() != uniform.width()) continue;
        std::vector<float>& numbers = found->second;
        numbers.resize(uniform.scalars());
        for (std::size_t i = uniform.width(); i < numbers.size(); ++i) numbers[i] = numbers[i - uniform.width()];
    }
}

/// `other` fills two opposite quarters.
Texture builtinTexture(std::string_view name, Color color, std::optional<Color> other = {}) {
    const int side = other ? 16 : 2;
    const auto paint = [=] {
        Image image({side, side}, color);
        for (const int corner : {0, side / 2})
            image.paste(Image({side / 2, side / 2}, other.value_or(color)), corner, corner);
        return image;
    };
    return {
        .name = std::string(name), .size = {side, side}, .bitmap = std::make_shared<Bitmap>(paint), .repeats = true};
}

/// Creator 3 has these for the samplers that a material leaves empty. Any other name gives the last.
const Texture& defaultTexture(std::string_view name) {
    static const std::array textures{builtinTexture("white", white),
                                     builtinTexture("black", black),
                                     builtinTexture("empty", transparent),
                                     builtinTexture("grey", {119, 119, 119, 255}),
                                     builtinTexture("normal", {127, 127, 255, 255}),
                                     builtinTexture("default", {221, 221, 221, 255}, Color{85, 85, 85, 255})};
    return *std::ranges::find(textures.begin(), textures.end() - 1, name, &Texture::name);
}

template <typename Map>
void setAll(Map& values, const Map& over) {
    for (const auto& [name, value] : over) values.insert_or_assign(name, value);
}

}  // namespace

PassValues valuesFor(const EffectFile::Pass& pass, std::size_t index, std::span<const PassValues> values) {
    PassValues given = index < values.size() ? values[index] : PassValues{};
    if (pass.propertyIndex && *pass.propertyIndex < values.size()) {
        const PassValues& shared = values[*pass.propertyIndex];
        setAll(given.defines, shared.defines);
        setAll(given.numbers, shared.numbers);
        setAll(given.images, shared.images);
    }
    setAll(given.defines, pass.macros);
    given.state.insert(pass.state.begin(), pass.state.end());
    return given;
}

Uniforms uniformsOf(const EffectFile::Pass& pass, const PassValues& given, const CompiledProgram& program) {
    const bool isCreator3 = program.dialect == ShaderDialect::Creator3;
    Uniforms uniforms;
    // A uniform may be a property itself, and have others that stand for its parts.
    for (const bool isPart : {false, true}) {
        for (const auto& [name, property] : pass.properties) {
            if (isPart == (property.target != name)) setUniform(uniforms, property.target, property.value);
        }
    }
    if (isCreator3) {
        for (const CompiledStage* stage : {&program.vertex, &program.fragment}) repeatOverArrays(uniforms, *stage);
    }
    for (const auto& [name, value] : given.numbers) {
        if (const auto property = pass.properties.find(name); property != pass.properties.end()) {
            const bool isSquared = isCreator3 && property->second.isLinear;
            setUniform(uniforms, property->second.target, isSquared ? withColorSquared(value) : value);
        } else if (program.declares(name)) {
            uniforms[name] = value;
        }
    }
    setAll(uniforms, given.uniforms);
    for (auto& [name, numbers] : uniforms) {
        while (!numbers.empty() && numbers.back() == 0) numbers.pop_back();
    }
    std::erase_if(uniforms, [](const auto& each) { return each.second.empty(); });
    return uniforms;
}

Samplers samplersOf(const EffectFile::Pass& pass, const PassValues& given, const CompiledProgram& program) {
    Samplers samplers;
    if (program.dialect != ShaderDialect::Creator3) {
        for (const auto& [name, image] : given.images) {
            if (name != "texture" && (program.declares(name) || pass.properties.contains(name))) samplers[name] = image;
        }
        return samplers;
    }
    Samplers named;
    for (const auto& [name, property] : pass.properties) {
        if (!property.word.empty()) named[property.target] = &defaultTexture(property.word);
    }
    for (const auto& [name, image] : given.images) named[targetOf(pass, name).name] = image;
    for (const CompiledStage* stage : {&program.vertex, &program.fragment}) {
        for (const ShaderVariable& sampler : stage->samplers) {
            if (sampler.isUsed && sampler.name != "cc_spriteTexture")
                samplers[sampler.name] = named.contains(sampler.name) ? named[sampler.name] : &defaultTexture("");
        }
    }
    return samplers;
}

UniformPart targetOf(const EffectFile::Pass& pass, const std::string& name) {
    const auto property = pass.properties.find(name);
    if (property == pass.properties.end()) return {name};
    const std::vector<std::string_view> parts = split(property->second.target, '.');
    return {std::string(parts[0]), parts.size() > 1 && !parts[1].empty() ? channelNamed(parts[1][0]) : 0};
}

}  // namespace quadshot
