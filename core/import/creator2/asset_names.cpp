#include "core/import/creator2/asset_names.h"

#include <algorithm>

#include "core/assets/builtin_art.h"
#include "core/base/text.h"
#include "core/draw/blend.h"
#include "core/platform/disk.h"

namespace quadshot::creator {
namespace {

constexpr std::string_view spriteMaterial = "eca5d2f2-8ef6-41c2-bbe6-f9c79d09c432";
constexpr std::string_view greyMaterial = "3a7bb79f-32fd-422e-ada2-96f518fed422";
constexpr std::string_view spriteEffect = "2874f8dd-416c-4440-81b7-555975426e93";
/// These draw as the sprite material does, but do not batch with it.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> otherBuiltinMaterials{
    {{"e02d87d4-e599-4d16-8001-e14891ac6506", "label"},
     {"6f801092-0c37-4f30-89ef-c8d960825b36", "base"},
     {"a153945d-2511-4c14-be7b-05d242f47d57", "graphics"}}};

Json textureSettings(const Json& meta) {
    Written settings({});
    const bool premultiplied = meta["premultiplyAlpha"].boolean();
    if (meta["filterMode"].text() == "point") settings.set("filter", "nearest");
    settings.setUnless("repeat", meta["wrapMode"].text() == "repeat", false);
    settings.setUnless("premultiply", premultiplied, false);
    settings.setUnless("packable", meta["packable"].boolean(true) && !premultiplied && !meta["genMipmaps"].boolean(),
                       true);
    return settings.json;
}

/// Whether it sets nothing that the built-in sprite material does not.
bool isPlainTechnique(const Json& technique) {
    const auto isOnly = [](const Json& object, std::string_view key) {
        return std::ranges::all_of(object.members(), [&](const Json::Member& member) { return member.key == key; });
    };
    return isOnly(technique["props"], "texture") && isOnly(technique["defines"], "USE_TEXTURE");
}

}  // namespace

const std::string& AssetNames::file(const Asset& asset) {
    std::string& name = files_[&asset];
    if (name.empty()) name = Disk().entryPath(asset.file).lexically_relative(folder_).string();
    return name;
}

std::optional<std::string> AssetNames::image(const Json& uuid, const SavedNode& user) {
    const Asset* asset = tree_.asset(uuid, "image", user);
    if (asset == nullptr) return std::nullopt;
    if (!files_.contains(asset)) {
        if (Json settings = textureSettings(asset->meta); !settings.isNull())
            textures_.set(file(*asset), std::move(settings));
    }
    return file(*asset);
}

std::optional<NamedFrame> AssetNames::frame(const Json& reference, const SavedNode& user) {
    const Json& uuid = reference["__uuid__"];
    if (const auto art = std::ranges::find(builtinArt(), uuid.text(), &BuiltinArt::frameUuid);
        art != builtinArt().end()) {
        return NamedFrame{std::string(BuiltinArt::prefix).append(art->name), art->layout(), art->caps.vector(),
                          art->caps.vector()};
    }
    const Asset* asset = tree_.asset(uuid, "sprite frame", user);
    if (asset == nullptr) return std::nullopt;
    const Json& meta = asset->meta;
    if (!meta.has("rawTextureUuid"))
        tree_.warn(Warning::BrokenReference, user, inQuotes(asset->file.string()) + " is not a sprite frame");
    const std::optional<std::string> name = image(meta["rawTextureUuid"], user);
    if (!name) return std::nullopt;
    const auto pair = [&](const char* x, const char* y) { return Vec2(toFloat(meta[x]), toFloat(meta[y])); };
    const Vec2 origin = pair("trimX", "trimY");
    const Vec2 size = pair("width", "height");
    return NamedFrame{*name,
                      {{origin.x, origin.y, size.x, size.y},
                       meta["rotated"].boolean(),
                       pair("offsetX", "offsetY"),
                       pair("rawWidth", "rawHeight")},
                      pair("borderLeft", "borderTop"),
                      pair("borderRight", "borderBottom")};
}

std::string AssetNames::customMaterial(const Asset& asset, const SavedNode& user) {
    if (const auto known = materials_.find(&asset); known != materials_.end()) return known->second;
    const Json& material = *tree_.contents(asset);
    const std::string& effect = material["_effectAsset"]["__uuid__"].text();
    const Json& techniques = material["_techniqueData"];
    const Json oldForm = Json::Object{{"props", material["_props"]}, {"defines", material["_defines"]}};
    const bool isPlain =
        isPlainTechnique(oldForm) && std::ranges::all_of(techniques.members(), isPlainTechnique, &Json::Member::value);
    if (effect == spriteEffect && isPlain) return materials_[&asset] = "";

    const std::string name = asset.file.filename().string();
    tree_.warn(Warning::CustomEffect, user,
               "the material " + inQuotes(name) + " is batched as in the engine, but drawn with the sprite shader");
    const auto takenBy = [&](const auto& entry) { return entry.second == name; };
    const bool isTaken = std::ranges::any_of(materialsByContents_, takenBy);
    return materials_[&asset] =
               materialsByContents_
                   .try_emplace(effect + toText(techniques) + toText(oldForm), isTaken ? file(asset) : name)
                   .first->second;
}

void AssetNames::writeMaterial(const SavedComponent& renderer, const SavedNode& user, Written& out) {
    const auto factor = [&](const char* key, BlendFactor usual) {
        return blendFactorNumbered(renderer[key].integer(-1)).value_or(usual);
    };
    const Blend blend{factor("srcBlendFactor", straightAlpha.source),
                      factor("dstBlendFactor", straightAlpha.destination)};
    // A premultiplied image does not change Creator's default blend, as it would the format's.
    if (blend != straightAlpha || textures_[out.json["image"].text()].has("premultiply"))
        out.set("blend", Json::Array{nameOf(blend.source), nameOf(blend.destination)});

    const Json& uuid = renderer["materials"].at(0)["__uuid__"];
    const auto* builtin =
        std::ranges::find(otherBuiltinMaterials, uuid.text(), [](const auto& entry) { return entry.first; });
    const bool isGreySprite = renderer.type == "cc.Sprite" && (user.greyedByButton || renderer["state"].integer() == 1);
    if (isGreySprite || uuid.text() == greyMaterial) {
        out.set("grey", true);
    } else if (builtin != otherBuiltinMaterials.end()) {
        out.set("material", builtin->second);
    } else if (const Asset* asset = uuid.text() == spriteMaterial ? nullptr : tree_.asset(uuid, "material", user)) {
        out.setUnless("material", customMaterial(*asset, user), "");
    }
}

}  // namespace quadshot::creator
