#include "core/import/creator2/assets.h"

#include <array>

#include "core/base/text.h"
#include "core/import/creator2/clip_reader.h"

namespace quadshot::creator2 {
namespace {

using creator::Asset;

constexpr std::string_view spriteMaterial = "eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432";
constexpr std::string_view greyMaterial = "3a7bb79f-32fd-422e-ada2-96f518fed422";
constexpr std::string_view spriteEffect = "2874f8dd-416c-4440-81b7-555975426e93";
/// These draw as the sprite material does, but do not batch with it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> otherBuiltinMaterials{
    {{"e02d87d4-e599-4d16-8001-e14891ac6506", "label"},
     {"6f801092-0c37-4f30-89ef-c8d960825b36", "base"},
     {"a153945d-2511-4c14-be7b-05d242f47d57", "graphics"}}};

/// Whether it sets nothing that the built-in sprite material does not.
bool isPlainTechnique(const Json& technique) {
    const auto isOnly = [](const Json& object, std::string_view key) {
        return std::ranges::all_of(object.members(), [&](const Json::Member& member) { return member.key == key; });
    };
    return isOnly(technique["props"], "texture") && isOnly(technique["defines"], "USE_TEXTURE");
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
    return known = std::make_shared<ui::ImageAsset>(ui::ImageAsset{
               .file = asset->file,
               .filter = meta["filterMode"].text() == "point" ? Filter::Nearest : Filter::Linear,
               .repeats = meta["wrapMode"].text() == "repeat",
               .premultiplied = premultiplied,
               .packable = meta["packable"].boolean(true) && !premultiplied && !meta["genMipmaps"].boolean()});
}

ui::AssetRef<ui::FrameAsset> Assets::makeFrame(const std::string& uuid) {
    if (const auto art = std::ranges::find(builtinArt(), uuid, &BuiltinArt::frameUuid); art != builtinArt().end())
        return {standInFrame(*art, art->caps.vector())};
    ui::AssetRef<ui::FrameAsset> frame;
    const Asset* asset = find(uuid, "sprite frame", frame.problem);
    if (asset == nullptr) return frame;
    if (!asset->meta.has("rawTextureUuid"))
        frame.problem = {Warning::Skipped, inQuotes(asset->file.filename().string()) + " is not a sprite frame"};
    if (auto texture = makeImage(asset->meta["rawTextureUuid"].text(), frame.problem))
        frame.asset = readFrame(asset->meta, std::move(texture));
    return frame;
}

ui::AssetRef<ui::ClipAsset> Assets::makeClip(const std::string& uuid) {
    ui::AssetRef<ui::ClipAsset> clip = AssetResolver::makeClip(uuid);
    if (clip.problem && clip.problem->kind == Warning::MissingClip) return clip;
    const creator::Asset& asset = *index().find(uuid);
    try {
        Diagnostics discarded;
        const creator::SavedFile file = contents(asset, discarded);
        // A clip that has objects of its own, such as events with parameters, is saved as a list.
        const Json& saved = file.entries->isArray() ? file.entries->at(0) : *file.entries;
        ui::Origin origin;
        const creator::SavedObject user(file, saved, origin);
        clip.asset = std::make_shared<ui::ClipAsset>(
            readClip(saved, asset.file, [&](const Json& reference) { return frame(reference, user); }));
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        clip.problem = {Warning::MissingClip, ui::describeUnreadable("clip", asset.file, error)};
    }
    return clip;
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
    const Json& techniques = saved["_techniqueData"];
    const Json oldForm = Json::Object{{"props", saved["_props"]}, {"defines", saved["_defines"]}};
    const bool isPlain =
        isPlainTechnique(oldForm) && std::ranges::all_of(techniques.members(), isPlainTechnique, &Json::Member::value);
    if (effect == spriteEffect && isPlain) return {};

    // Materials that say the same batch together.
    return {share({.name = file.filename().string(),
                   .fullName = file.string(),
                   .batchKey = effect + toText(techniques) + toText(oldForm)}),
            customEffectProblem(file)};
}

}  // namespace quadshot::creator2
