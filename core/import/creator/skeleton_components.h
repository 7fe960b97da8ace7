#pragma once

#include "core/import/creator/saved_object.h"
#include "core/import/creator/shared_components.h"
#include "core/ui/components.h"

namespace quadshot::creator {

ui::AssetRef<ui::SkeletonAsset> findSpineFiles(AssetResolver& assets, const std::string& uuid);
ui::AssetRef<ui::SkeletonAsset> findArmature(AssetResolver& assets, const std::string& dataUuid,
                                             const std::string& atlasUuid);

// The versions differ only in the marks before the fields' names.
void readSkeleton(const ComponentSource& in, const SavedFile& file, ui::Skeleton& skeleton);
void readArmature(const ComponentSource& in, const SavedFile& file, ui::Armature& armature);

}  // namespace quadshot::creator
