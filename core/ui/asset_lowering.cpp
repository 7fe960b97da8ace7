#include "core/ui/asset_lowering.h"

namespace quadshot::ui {

const Path& AssetLowering::checked(const Path& file, NodeId user) {
    if (!checkedFiles_.insert(file).second) return file;
    try {
        assets_.store().requireInsideRoot(file, {});
        assets_.store().files().requireFile(file);
    } catch (InputError& error) {
        error.location = document_.locationOf(user);
        throw;
    }
    return file;
}

const Texture& AssetLowering::texture(const ImageAsset& image, NodeId user) {
    const Texture*& known = textures_[&image];
    if (known != nullptr) return *known;
    Texture& texture =
        image.standIn != nullptr ? assets_.standIn(*image.standIn) : assets_.textureAt(checked(image.file, user));
    texture.filter = image.filter;
    texture.repeats = image.repeats;
    texture.packable = image.packable;
    if (image.premultiplied) assets_.setPremultiplied(texture, true);
    known = &texture;
    return texture;
}

void AssetLowering::setFont(CreatorLabelProps& props, const FontAsset& font, NodeId user) {
    if (font.kind == FontAsset::Kind::TrueType) {
        props.fontFile = assets_.store().font(checked(font.file, user));
    } else if (font.kind == FontAsset::Kind::CharMap) {
        props.bitmapFont = PagedFont::ofCharMap(font.charMap, texture(*font.image, user), {font.file.string()});
    } else if (font.image) {
        props.bitmapFont = assets_.bitmapFont(checked(font.file, user), texture(*font.image, user));
    } else {
        props.bitmapFont = assets_.bitmapFont(checked(font.file, user));
    }
}

ShaderProps AssetLowering::shader(const Renderable& renderable, NodeId user) {
    // What there is to say of a material is said at its first user.
    const MaterialAsset* material = renderable.material.asset.get();
    if (material == nullptr || usedMaterials_.insert(material).second) use(user, renderable.material);
    if (material == nullptr || material->grey) return {.grey = material != nullptr};
    const auto [entry, isNew] = materialNames_.try_emplace(material->batchKey);
    if (isNew) entry->second = takenNames_.insert(material->name).second ? material->name : material->fullName;
    return {.material = entry->second};
}

}  // namespace quadshot::ui
