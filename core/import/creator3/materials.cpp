#include <algorithm>
#include <array>

#include "core/base/limits.h"
#include "core/import/creator3/assets.h"
#include "core/scene/effect/effect.h"

namespace quadshot::creator3 {
namespace {

constexpr std::string_view spriteMaterial = "fda095cb-831d-4601-ad94-846013963de8";
constexpr std::string_view greyMaterial = "efe8e2a3-eace-427b-b4f1-cb8a937ec77d";
constexpr std::string_view alphaTestMaterial = "50f4348b-c883-4e2f-8f11-ce233b859fa1";
constexpr std::string_view untexturedMaterial = "e9aa9a3e-5b2b-4ac7-a2c7-073de2b2b24f";
constexpr std::string_view graphicsMaterial = "f0416e68-0200-4b77-a926-4f9d16e494da";
constexpr std::string_view graphicsEffect = "1c02ae6f-4492-4915-b8f8-7492a3b1e4cd";

constexpr auto builtinEffects = std::to_array<std::pair<std::string_view, std::string_view>>({
    {spriteEffect, Effect::builtinSprite},
    {"c27215d8-6835-4b68-bfbb-bdeac6100c04", Effect::builtinSpine},
    {graphicsEffect, Effect::builtinGraphics},
});

Json materialOf(std::string_view effect, Json::Object defines = {}) {
    return Json::Object{{"_effectAsset", Json::Object{{"__uuid__", effect}}},
                        {"_defines", Json::Array{Json(std::move(defines))}}};
}

PassState readOverrides(const Json& saved) {
    // These are in the order of StateKey::Group.
    const std::array groups{&saved["blendState"]["targets"].at(0), &saved["rasterizerState"],
                            &saved["depthStencilState"]};
    PassState state;
    for (const StateKey& key : stateKeys()) {
        const Json& value = (*groups.at(static_cast<std::size_t>(key.group)))[key.name];
        const int number = value.isBoolean() ? static_cast<int>(value.boolean()) : value.integer(-1);
        if (key.allows(number)) state[std::string(key.name)] = number;
    }
    return state;
}

/// Gives the sprite effect's blend with the material's overrides. It also serves if another effect cannot be run.
Blend spriteBlendWith(PassState overrides) {
    overrides.merge(stateOf(straightAlpha));
    return drawStateOf(overrides, ShaderDialect::Creator3).blend;
}

}  // namespace

std::optional<std::pair<Path, Json>> Assets::savedMaterial(const std::string& uuid,
                                                           std::optional<ui::Problem>& problem) {
    if (uuid == alphaTestMaterial)
        return {
            {"ui-alpha-test-material", materialOf(spriteEffect, {{"USE_TEXTURE", true}, {"USE_ALPHA_TEST", true}})}};
    if (uuid == untexturedMaterial) return {{"ui-base-material", materialOf(spriteEffect)}};
    if (uuid == graphicsMaterial) return {{"ui-graphics-material", materialOf(graphicsEffect)}};
    const creator::Asset* asset = index().find(uuid);
    if (asset != nullptr && asset->file.extension() == ".effect") return {{asset->file, materialOf(uuid)}};
    return readMaterial(uuid, problem);
}

ui::AssetRef<ui::MaterialAsset> Assets::makeMaterial(const std::string& uuid) {
    // With any material of its own, a renderer's blend factors are ignored.
    auto made = std::make_shared<ui::MaterialAsset>(ui::MaterialAsset{
        .name = "", .fullName = "", .batchKey = "", .grey = uuid == greyMaterial, .blend = straightAlpha});
    if (uuid == spriteMaterial || uuid == greyMaterial) return {made};
    ui::AssetRef<ui::MaterialAsset> material;
    const std::optional<std::pair<Path, Json>> saved = savedMaterial(uuid, material.problem);
    if (!saved) return material;
    const auto& [file, json] = *saved;

    // Two files are two objects, which do not batch even if they say the same.
    made->name = file.filename().string();
    made->fullName = file.string();
    made->batchKey = uuid;
    made->blend = spriteBlendWith(readOverrides(json["_states"].at(0)));
    material.asset = made;

    ui::EffectUse use{.file = {},
                      .technique = static_cast<std::size_t>(std::max(json["_techIdx"].integer(), 0)),
                      .dialect = ShaderDialect::Creator3};
    const std::string& effect = json["_effectAsset"]["__uuid__"].text();
    for (const auto& [builtin, name] : builtinEffects) use.file = effect == builtin ? Path(name) : use.file;
    if (use.file.empty()) {
        std::optional<ui::Problem> cause;
        const creator::Asset* source = find(effect, "effect", cause);
        if (source == nullptr) return {made, customEffectProblem(file, cause)};
        use.file = source->file;
    }
    const std::size_t passes =
        std::max({json["_props"].items().size(), json["_defines"].items().size(), json["_states"].items().size()});
    for (std::size_t pass = 0; pass < passes && limits::effectPasses.allows(static_cast<double>(pass + 1)); ++pass) {
        use.passes.push_back(readPass(json["_props"].at(pass), json["_defines"].at(pass), file));
        use.passes.back().state = readOverrides(json["_states"].at(pass));
    }
    made->effect = std::move(use);
    return material;
}

}  // namespace quadshot::creator3
