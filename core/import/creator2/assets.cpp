#include "core/import/creator2/assets.h"

#include <array>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/import/creator/compression_presets.h"
#include "core/import/creator2/clip_reader.h"
#include "core/scene/effect/effect.h"

namespace quadshot::creator2 {
namespace {

using creator::Asset;

constexpr std::string_view spriteMaterial = "eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432";
constexpr std::string_view greyMaterial = "3a7bb79f-32fd-422e-ada2-96f518fed422";
constexpr std::string_view greyEffect = "144c3297-af63-49e8-b8ef-1cfa29b3be28";
constexpr std::string_view spriteEffect = "2874f8dd-416c-4440-81b7-555975426e93";
/// These draw as the sprite material does, but do not batch with it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> otherBuiltinMaterials{
    {{"e02d87d4-e599-4d16-8001-e14891ac6506", "label"},
     {"6f801092-0c37-4f30-89ef-c8d960825b36", "base"},
     {"a153945d-2511-4c14-be7b-05d242f47d57", "graphics"}}};

/// Tells whether it leaves the built-in sprite effect as the default material has it.
bool isPlainSprite(const ui::EffectUse& use) {
    constexpr float usualThreshold = 0.5F;
    if (use.passes.empty()) return true;
    const ui::EffectUse::Pass& pass = use.passes[0];
    const auto threshold = pass.numbers.find("alphaThreshold");
    return !use.sets("USE_ALPHA_TEST") &&
           (threshold == pass.numbers.end() || threshold->second == std::vector{usualThreshold});
}

/// Gives null if the mesh's lists do not agree, as only a mesh Sprite needs it.
std::shared_ptr<const FramePolygon> readMesh(const Json& lists, const Path& file) {
    auto mesh = std::make_shared<FramePolygon>();
    for (std::size_t i = 0; i < lists["x"].items().size(); ++i) {
        const auto number = [&](const char* list) { return creator::toFloat(lists[list].at(i)); };
        mesh->vertices.emplace_back(number("x"), number("y"));
        mesh->texels.emplace_back(number("u"), number("v"));
    }
    for (const Json& corner : lists["triangles"].items()) mesh->triangles.push_back(corner.integer(-1));
    try {
        mesh->check({file.string() + ".meta"});
    } catch (const LimitError&) {
        throw;
    } catch (const InputError&) {
        return nullptr;
    }
    return mesh;
}

std::shared_ptr<const ui::MaterialAsset> share(ui::MaterialAsset material) {
    return std::make_shared<ui::MaterialAsset>(std::move(material));
}

}  // namespace

std::shared_ptr<const ui::ImageAsset> Assets::makeImage(const std::string& uuid, std::optional<ui::Problem>& problem) {
    const Asset* asset = find(uuid, "image", problem);
    if (asset == nullptr) return nullptr;
    std::shared_ptr<const ui::ImageAsset>& known = images_[asset];
    if (known) return known;
    const Json& meta = asset->meta;
    const bool premultiplied = meta["premultiplyAlpha"].boolean();
    const bool suitsAtlas = !premultiplied && !meta["genMipmaps"].boolean();
    return known = std::make_shared<ui::ImageAsset>(
               ui::ImageAsset{.file = asset->file,
                              .filter = meta["filterMode"].text() == "point" ? Filter::Nearest : Filter::Linear,
                              .repeats = meta["wrapMode"].text() == "repeat",
                              .premultiplied = premultiplied,
                              .packable = meta["packable"].boolean(true) && suitsAtlas,
                              .packedFrames = packedFramesOf(*asset, problem),
                              .unpackableAt = suitsAtlas ? findUnpackable(*asset, meta) : std::nullopt,
                              .compression = creator::compressionOf(meta, {})});
}

ui::AssetRef<ui::FrameAsset> Assets::makeFrame(const std::string& uuid) {
    if (const auto art = std::ranges::find(builtinArt(), uuid, &BuiltinArt::frameUuid);
        art != builtinArt().end() && !uuid.empty())
        return {standInFrame(*art, art->caps.vector())};
    ui::AssetRef<ui::FrameAsset> frame;
    const Asset* asset = find(uuid, "sprite frame", frame.problem);
    if (asset == nullptr) return frame;
    if (!asset->meta.has("rawTextureUuid"))
        frame.problem = {Warning::Skipped, inQuotes(asset->file.filename().string()) + " is not a sprite frame"};
    if (auto texture = makeImage(asset->meta["rawTextureUuid"].text(), frame.problem))
        frame.asset = readFrame(*asset, asset->meta, std::move(texture));
    if (frame.asset && asset->meta.has("vertices")) {
        auto withMesh = std::make_shared<ui::FrameAsset>(*frame.asset);
        withMesh->layout.polygon = readMesh(asset->meta["vertices"], asset->file);
        frame.asset = std::move(withMesh);
    }
    return frame;
}

ui::ClipAsset Assets::readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame) const {
    return creator2::readClip(file, findFrame);
}

ui::AssetRef<ui::FontAsset> Assets::makeFont(const std::string& uuid) {
    ui::AssetRef<ui::FontAsset> font;
    const Asset* asset = find(uuid, "font", font.problem);
    if (asset == nullptr) return font;
    ui::FontAsset made{.kind = ui::FontAsset::Kind::TrueType, .file = asset->file};
    const std::string extension = lowerCase(asset->file.extension().string());
    if (extension == ".fnt") {
        made.kind = ui::FontAsset::Kind::Bitmap;
        made.image = makeImage(asset->meta["textureUuid"].text(), font.problem);
    } else if (extension == ".labelatlas") {
        made.image = makeImage(asset->meta["rawTextureUuid"].text(), font.problem);
        return made.image ? readCharMap(asset->meta, made) : font;
    }
    font.asset = std::make_shared<ui::FontAsset>(std::move(made));
    return font;
}

ui::EffectUse Assets::readEffectUse(const Json& saved, const Path& material) {
    ui::EffectUse use{.file = {},
                      .technique = static_cast<std::size_t>(std::max(saved["_techniqueIndex"].integer(), 0))};
    for (const auto& [key, pass, position] : saved["_techniqueData"].members()) {
        const int index = parseInteger(key).value_or(-1);
        if (index < 0 || !limits::effectPasses.allows(index)) continue;
        use.passes.resize(std::max(use.passes.size(), static_cast<std::size_t>(index) + 1));
        use.passes[static_cast<std::size_t>(index)] = readPass(pass["props"], pass["defines"], material);
    }
    // Older files have the values of one pass at the top.
    if (use.passes.empty()) use.passes.push_back(readPass(saved["_props"], saved["_defines"], material));
    return use;
}

ui::AssetRef<ui::MaterialAsset> Assets::makeMaterial(const std::string& uuid) {
    if (uuid == spriteMaterial) return {};
    if (uuid == greyMaterial) return {share({.name = "grey", .fullName = uuid, .batchKey = uuid, .grey = true})};
    for (const auto& [builtinUuid, name] : otherBuiltinMaterials) {
        if (uuid == builtinUuid) return {share({.name = std::string(name), .fullName = uuid, .batchKey = uuid})};
    }

    ui::AssetRef<ui::MaterialAsset> material;
    const std::optional<std::pair<Path, Json>> read = readMaterial(uuid, material.problem);
    if (!read) return material;
    const auto& [file, saved] = *read;
    const std::string& effect = saved["_effectAsset"]["__uuid__"].text();
    if (effect == greyEffect) return makeMaterial(std::string(greyMaterial));
    ui::EffectUse use = readEffectUse(saved, file);
    if (effect == spriteEffect && isPlainSprite(use)) return {};

    // If the effect cannot be run, materials that say the same batch together.
    ui::MaterialAsset made{
        .name = file.filename().string(),
        .fullName = file.string(),
        .batchKey = effect + toText(Json::Array{saved["_techniqueData"], saved["_props"], saved["_defines"]})};
    std::optional<ui::Problem> effectProblem;
    const Asset* source = effect == spriteEffect ? nullptr : find(effect, "effect", effectProblem);
    if (effect == spriteEffect || source != nullptr) {
        use.file = source != nullptr ? source->file : Path(Effect::builtinSprite);
        made.effect = std::move(use);
    } else {
        material.problem = customEffectProblem(file, effectProblem);
    }
    material.asset = share(std::move(made));
    return material;
}

}  // namespace quadshot::creator2
