#include "core/import/creator2/assets.h"

#include <array>

#include "core/base/text.h"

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

std::optional<CharMap> readCharMap(const Json& meta) {
    const Size cell{meta["itemWidth"].integer(), meta["itemHeight"].integer()};
    const std::u32string first = toCodePoints(meta["startChar"].text());
    if (cell.width < 1 || cell.height < 1 || first.size() != 1) return std::nullopt;
    const int size = meta["fontSize"].integer();
    return CharMap{.cell = cell, .first = first[0], .size = static_cast<float>(size > 0 ? size : cell.height)};
}

std::shared_ptr<const ui::MaterialAsset> share(ui::MaterialAsset material) {
    return std::make_shared<ui::MaterialAsset>(std::move(material));
}

}  // namespace

std::shared_ptr<const ui::ImageAsset> Assets::image(const Json& uuid, std::optional<ui::Problem>& problem) {
    const Asset* asset = find(uuid.text(), "image", problem);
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
        return {standInFrame(*art)};
    ui::AssetRef<ui::FrameAsset> frame;
    const Asset* asset = find(uuid, "sprite frame", frame.problem);
    if (asset == nullptr) return frame;
    if (!asset->meta.has("rawTextureUuid"))
        frame.problem = {Warning::Skipped, inQuotes(asset->file.filename().string()) + " is not a sprite frame"};
    if (auto texture = image(asset->meta["rawTextureUuid"], frame.problem))
        frame.asset = readFrame(asset->meta, std::move(texture));
    return frame;
}

ui::AssetRef<ui::FontAsset> Assets::makeFont(const std::string& uuid) {
    ui::AssetRef<ui::FontAsset> font;
    const Asset* asset = find(uuid, "font", font.problem);
    if (asset == nullptr) return font;
    ui::FontAsset made{.kind = ui::FontAsset::Kind::TrueType, .file = asset->file};
    const std::string extension = lowerCase(asset->file.extension().string());
    if (extension == ".fnt") {
        made.kind = ui::FontAsset::Kind::Bitmap;
        made.image = image(asset->meta["textureUuid"], font.problem);
    } else if (extension == ".labelatlas") {
        made.kind = ui::FontAsset::Kind::CharMap;
        made.image = image(asset->meta["rawTextureUuid"], font.problem);
        if (!made.image) return font;
        const std::optional<CharMap> map = readCharMap(asset->meta);
        if (!map)
            return {nullptr,
                    {{Warning::Skipped, "the label atlas " + inQuotes(asset->file.filename().string()) +
                                            " needs an item size and one start character"}}};
        made.charMap = *map;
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
    const Asset* asset = find(uuid, "material", material.problem);
    if (asset == nullptr) return {nullptr, {{Warning::MissingMaterial, material.problem.value().message}}};
    std::shared_ptr<const Json> saved;
    try {
        Diagnostics discarded;
        saved = contents(*asset, discarded).entries;
    } catch (const InputError& error) {
        return {nullptr, {{Warning::MissingMaterial, ui::describeUnreadable("material", asset->file, error)}}};
    }
    const std::string& effect = (*saved)["_effectAsset"]["__uuid__"].text();
    const Json& techniques = (*saved)["_techniqueData"];
    const Json oldForm = Json::Object{{"props", (*saved)["_props"]}, {"defines", (*saved)["_defines"]}};
    const bool isPlain =
        isPlainTechnique(oldForm) && std::ranges::all_of(techniques.members(), isPlainTechnique, &Json::Member::value);
    if (effect == spriteEffect && isPlain) return {};

    // Materials that say the same batch together.
    const std::string name = asset->file.filename().string();
    return {share({.name = name,
                   .fullName = asset->file.string(),
                   .batchKey = effect + toText(techniques) + toText(oldForm)}),
            {{Warning::CustomEffect,
              "the material " + inQuotes(name) + " is batched as in the engine, but drawn with the sprite shader"}}};
}

}  // namespace quadshot::creator2
