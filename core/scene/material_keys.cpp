#include "core/scene/material_keys.h"

#include "core/scene/effect/effect_keys.h"

namespace quadshot {

std::optional<Blend> readBlend(Fields& fields, Blend normal) {
    using enum BlendFactor;
    const std::optional<Value> value = fields.find("blend");
    if (!value) return std::nullopt;
    if (value->json().isText()) {
        return value->choice<Blend>({{"normal", normal},
                                     {"additive", {SrcAlpha, One}},
                                     {"multiply", {DstColor, OneMinusSrcAlpha}},
                                     {"screen", {One, OneMinusSrcColor}},
                                     {"none", noBlend}});
    }
    const std::vector<Value> factors = value->tuple(2, 2, "the name of a mode, or [source, destination]");
    const Blend blend{factors[0].lookUp(blendFactorNames), factors[1].lookUp(blendFactorNames)};
    if (blend.destination == SrcAlphaSaturate) factors[1].fail("SRC_ALPHA_SATURATE can only be the source factor");
    return blend;
}

ShaderProps readShader(const NodeReadContext& in) {
    ShaderProps shader{.grey = in.fields.flag("grey"), .isOwn = in.fields.flag("ownMaterial")};
    in.fields.read("material", shader.material, &Value::text);
    in.fields.read("effect", shader.effect, [&](const Value& value) { return readEffectKeys(value, in.assets); });
    if (const auto stages = in.fields.find("shader")) {
        const auto readStage = [&](const Value& name) {
            return in.assets.read<Source>(name, [](const Source& text, Diagnostics& /*none*/) { return text; });
        };
        Fields files(*stages);
        files.read("vertex", shader.vertex, readStage);
        files.read("fragment", shader.fragment, readStage);
        if (!shader.vertex) files.need("fragment");
        files.finish("shader");
    }
    return shader;
}

void readFilter(const NodeReadContext& in, const Texture& texture) {
    if (const auto filter = in.fields.find("filter")) in.assets.setFilter(texture, filter->lookUp(filterNames));
}

void writeBlend(NodeWriteContext& out, std::optional<Blend> blend, Blend usual) {
    if (blend && blend != usual) out.set("blend", std::vector{nameOf(blend->source), nameOf(blend->destination)});
}

void writeShader(NodeWriteContext& out, const ShaderProps& shader) {
    out.setUnless("grey", shader.grey, false).set("material", shader.material);
    out.setUnless("ownMaterial", shader.isOwn, false);
    if (shader.effect) out.set("effect", writeEffectKeys(*shader.effect, out.scene));
    JsonBuilder stages;
    if (shader.vertex) stages.set("vertex", out.scene.nameOf(shader.vertex->file));
    if (shader.fragment) stages.set("fragment", out.scene.nameOf(shader.fragment->file));
    if (shader.vertex || shader.fragment) out.set("shader", stages);
}

}  // namespace quadshot
