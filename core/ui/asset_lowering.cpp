#include "core/ui/asset_lowering.h"

#include <fmt/core.h>

#include "core/assets/image_asset.h"
#include "core/base/text.h"
#include "core/scene/damage_check.h"
#include "core/scene/effect/effect.h"
#include "core/ui/uniform_values.h"

namespace quadshot::ui {

void AssetLowering::report(NodeId user, const Problem& problem) {
    if (problem.kind == Warning::Skipped) {
        skipped_.try_emplace(user, problem.message);
    } else {
        document_.report(user, problem, assets_.diagnostics());
    }
}

const std::string* AssetLowering::whySkipped(NodeId id) const {
    const auto found = skipped_.find(id);
    return found != skipped_.end() ? &found->second : nullptr;
}

bool AssetLowering::tryReading(const Path& file, std::string_view what, NodeId user,
                               const std::function<void()>& read) {
    const auto [entry, isNew] = faults_.try_emplace(file);
    std::string& fault = entry->second;
    if (isNew && !assets_.store().isInsideRoot(file))
        assets_.store().requireInsideRoot(file, document_.locationOf(user));
    try {
        if (isNew) assets_.store().files().requireFile(file);
        if (fault.empty()) read();
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        fault = describeUnreadable(what, file, error);
    }
    if (!fault.empty()) report(user, {Warning::Skipped, fault});
    return fault.empty();
}

void AssetLowering::decodeIfAsked(const Texture& texture) const {
    if (!assets_.store().decodesOnLoad || !texture.bitmap) return;
    const auto source = assets_.scene().imageSources.find(&texture);
    const Path file = source != assets_.scene().imageSources.end() ? source->second.file : Path();
    std::set<Path>& sound = *assets_.store().soundImages;
    if (!file.empty() && sound.contains(file)) return;
    bitmapToCheck(texture, assets_.scene(), assets_.store())->top();
    sound.insert(file);
}

void AssetLowering::addToPages(const Texture& texture, const ImageAsset& image) {
    if (!packedTextures_.insert(&texture).second) return;
    const auto* frames = &image.packedFrames;
    if (const KnownTextures* known = document_.knownTextures.get()) {
        const Path file = assets_.store().files().realPath(image.file);
        if (const auto page = known->atlasPages.find(file); page != known->atlasPages.end())
            atlasPages_[&texture] = page->second;
        const auto packed = known->packedFrames.find(file);
        if (packed != known->packedFrames.end()) frames = &packed->second;
        if (packed == known->packedFrames.end() && !known->packedFrames.empty()) return;
    }
    for (const auto& [page, frame] : *frames) {
        PackedPage*& used = pages_[page.get()];
        if (used == nullptr) {
            used = &assets_.add(*page, {document_.file});
            used->compression = page->compressionByPlatform.on(assets_.scene().platform);
        }
        used->frames.emplace_back(&texture, frame);
    }
}

const Texture* AssetLowering::editorArt(const BuiltinArt& art, NodeId user) {
    const KnownTextures* known = document_.knownTextures.get();
    if (known == nullptr) return &assets_.standIn(art);
    const auto real = known->editorArt.find(&art);
    const Texture* shown = real != known->editorArt.end()
                               ? texture(realArt_.emplace_back(ImageAsset{.file = real->second}), user)
                               : &assets_.standIn(art);
    const auto page = known->atlasPages.find(std::string(BuiltinArt::prefix).append(art.name));
    if (shown != nullptr && page != known->atlasPages.end()) atlasPages_[shown] = page->second;
    return shown;
}

const Texture* AssetLowering::texture(const ImageAsset& image, NodeId user) {
    const Texture*& known = textures_[&image];
    if (known != nullptr) return known;
    if (image.standIn != nullptr) return known = editorArt(*image.standIn, user);
    if (image.targetSize) {
        Texture& target = assets_.targetTextureAt(image.file, *image.targetSize);
        target.filter = image.filter;
        target.repeats = image.repeats;
        return known = &target;
    }
    tryReading(image.file, "image", user, [&] {
        Texture& texture = assets_.textureAt(image.file);
        texture.filter = image.filter;
        texture.repeats = image.repeats;
        texture.packable = image.packable;
        if (image.premultiplied) assets_.setPremultiplied(texture, true);
        if (image.pixelFormat) assets_.setPixelFormat(texture, *image.pixelFormat);
        if (const TextureCompression* compression = image.compression.on(assets_.scene().platform))
            assets_.setCompression(texture, *compression);
        if (image.bleedsColor || image.flipsVertically)
            assets_.setImportSteps(texture, {.bleed = image.bleedsColor, .flipY = image.flipsVertically});
        decodeIfAsked(texture);
        addToPages(texture, image);
        known = &texture;
    });
    return known;
}

const Texture* AssetLowering::embeddedTexture(const Path& owner, const EmbeddedImage& image, NodeId user) {
    const Texture* texture = nullptr;
    const bool isRead = tryReading(owner, "image in", user, [&] {
        texture = &assets_.embeddedTexture(owner, image);
        decodeIfAsked(*texture);
    });
    return isRead ? texture : nullptr;
}

bool AssetLowering::setFont(CreatorLabelProps& props, const FontAsset& font, NodeId user) {
    const Texture* page = font.image ? texture(*font.image, user) : nullptr;
    if (font.image && page == nullptr) return false;
    props.packable = font.packable;
    return tryReading(font.file, "font", user, [&] {
        if (font.kind == FontAsset::Kind::TrueType) {
            props.fontFile = assets_.store().font(font.file);
        } else if (font.kind == FontAsset::Kind::CharMap) {
            props.bitmapFont = PagedFont::ofCharMap(font.charMap, *page, {font.file.string()});
        } else {
            props.bitmapFont = page != nullptr ? assets_.bitmapFont(font.file, *page) : assets_.bitmapFont(font.file);
            decodeIfAsked(*props.bitmapFont->pages[0]);
        }
    });
}

std::shared_ptr<const Effect> AssetLowering::makeEffect(const MaterialAsset& material, const EffectUse& use,
                                                        const Defines& macros, NodeId user) {
    std::vector<PassValues> values;
    for (const EffectUse::Pass& pass : use.passes) {
        PassValues& given = values.emplace_back(PassValues{pass.defines, pass.numbers, {}, pass.state, pass.uniforms});
        for (const auto& [name, image] : pass.images) {
            if (image.problem) report(user, *image.problem);
            if (const Texture* opened = image.asset ? texture(*image.asset, user) : nullptr)
                given.images[name] = opened;
        }
    }
    if (values.empty() && !macros.empty()) values.emplace_back();
    for (PassValues& given : values) {
        for (const auto& [name, value] : macros) given.defines[name] = value;
    }
    if (!Effect::isBuiltin(use.file)) assets_.store().requireInsideRoot(use.file, document_.locationOf(user));
    try {
        auto effect =
            std::make_shared<Effect>(use.file, use.dialect, use.technique, std::move(values), assets_.store());
        effect->warnOfFaults(assets_.diagnostics());
        return effect;
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        report(user, {Warning::CustomEffect,
                      fmt::format("{}; the material {} is drawn with the sprite shader", error.what(),
                                  inQuotes(material.name)),
                      {std::make_shared<std::string>(error.location.file), error.location.position}});
        return nullptr;
    }
}

ShaderProps AssetLowering::shader(const Renderable& renderable, NodeId user, const Defines& macros) {
    ShaderProps props = sharedShader(renderable.material, user, macros);
    props.isOwn = renderable.ownsMaterial;
    if (!props.effect || !renderable.uniforms) return props;
    auto effect = std::make_shared<Effect>(*props.effect);
    for (const auto& [key, number] : renderable.uniforms->numbers) {
        const auto& [pass, name, index] = key;
        effect->setNumber(static_cast<std::size_t>(pass), name, static_cast<std::size_t>(index), number);
    }
    props.effect = std::move(effect);
    return props;
}

ShaderProps AssetLowering::sharedShader(const AssetRef<MaterialAsset>& reference, NodeId user, const Defines& macros) {
    // What there is to say of a material is said at its first user.
    const MaterialAsset* material = reference.asset.get();
    if (material == nullptr || usedMaterials_.insert(material).second) use(user, reference);
    if (material == nullptr || material->grey || material->batchKey.empty())
        return {.grey = material != nullptr && material->grey};
    ShaderProps props;
    if (const std::optional<EffectUse>& use = material->effect; use && use->drawsAsSprite()) {
        props.grey = use->sets("IS_GRAY");
    } else if (use) {
        const bool isCreator3 = use->dialect == ShaderDialect::Creator3;
        const std::pair key(material, isCreator3 ? macros : Defines());
        if (!effects_.contains(key)) effects_[key] = makeEffect(*material, *use, key.second, user);
        props.effect = effects_[key];
        if (props.effect && !isCreator3) return props;
    }
    const auto [entry, isNew] = materialNames_.try_emplace(material->batchKey);
    if (isNew) entry->second = uniqueName(*material);
    props.material = entry->second;
    return props;
}

std::string AssetLowering::uniqueName(const MaterialAsset& material) {
    if (takenNames_.insert(material.name).second) return material.name;
    // A state can give one file's material several sets of values.
    std::string name = material.fullName;
    for (int count = 2; !takenNames_.insert(name).second; ++count)
        name = fmt::format("{} ({})", material.fullName, count);
    return name;
}

}  // namespace quadshot::ui
