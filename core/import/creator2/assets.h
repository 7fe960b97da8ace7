#pragma once

#include "core/import/creator/asset_resolver.h"

namespace quadshot::creator2 {

/// Reads the metas of Creator 1.x and 2.x.
class Assets : public creator::AssetResolver {
public:
    using AssetResolver::AssetResolver;

private:
    ui::AssetRef<ui::FrameAsset> makeFrame(const std::string& uuid) override;
    ui::ClipAsset readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame) const override;
    ui::AssetRef<ui::FontAsset> makeFont(const std::string& uuid) override;
    ui::AssetRef<ui::MaterialAsset> makeMaterial(const std::string& uuid) override;

    std::shared_ptr<const ui::ImageAsset> makeImage(const std::string& uuid,
                                                    std::optional<ui::Problem>& problem) override;

    ui::EffectUse readEffectUse(const Json& saved, const Path& material);

    std::unordered_map<const creator::Asset*, std::shared_ptr<const ui::ImageAsset>> images_;
};

}  // namespace quadshot::creator2
