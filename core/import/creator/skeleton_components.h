#pragma once

#include "core/import/creator/saved_object.h"
#include "core/import/creator/shared_components.h"
#include "core/ui/components.h"

namespace quadshot::creator {

// The versions differ only in the marks before the fields' names.
void readSkeleton(const ComponentSource& in, const SavedFile& file, ui::Skeleton& skeleton);
void readArmature(const ComponentSource& in, ui::Armature& armature);

}  // namespace quadshot::creator
