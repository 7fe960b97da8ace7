#pragma once

#include <memory>

#include "core/assets/asset_store.h"
#include "core/import/project_writer.h"

namespace quadshot::creator2 {

/// For the project that holds `scene`.
std::unique_ptr<ProjectWriter> makeProjectWriter(const Path& scene, AssetStore& store);

}  // namespace quadshot::creator2
