#pragma once

#include "core/import/creator/asset_resolver.h"

namespace quadshot::creator3 {

/// Reads the metas of Creator 3.x.
class Assets : public creator::AssetResolver {
public:
    using AssetResolver::AssetResolver;

    std::optional<Rect> trimOfTileset(const Path& file) override;

private:
    ui::AssetRef<ui::FrameAsset> makeFrame(const std::string& uuid) override;
    ui::AssetRef<ui::FontAsset> makeFont(const std::string& uuid) override;
    ui::AssetRef<ui::MaterialAsset> makeMaterial(const std::string& uuid) override;
    ui::ClipAsset readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame) const override;

    /// A script can make a material of an effect alone, so this also takes an effect's uuid.
    std::optional<std::pair<Path, Json>> savedMaterial(const std::string& uuid, std::optional<ui::Problem>& problem);
    std::shared_ptr<const ui::ImageAsset> makeImage(const std::string& uuid,
                                                    std::optional<ui::Problem>& problem) override;

    std::unordered_map<const creator::Asset*, std::shared_ptr<const ui::ImageAsset>> textures_;
};

inline constexpr std::string_view spriteEffect = "60f7195c-ec2a-45eb-ba94-8955f60e81d0";

/// These are in the order of the numbers that Creator 3 saves.
inline constexpr std::array savedBlendFactors{BlendFactor::Zero,
                                              BlendFactor::One,
                                              BlendFactor::SrcAlpha,
                                              BlendFactor::DstAlpha,
                                              BlendFactor::OneMinusSrcAlpha,
                                              BlendFactor::OneMinusDstAlpha,
                                              BlendFactor::SrcColor,
                                              BlendFactor::DstColor,
                                              BlendFactor::OneMinusSrcColor,
                                              BlendFactor::OneMinusDstColor};

BlendFactor toBlendFactor(const Json& number, BlendFactor fallback);

}  // namespace quadshot::creator3
