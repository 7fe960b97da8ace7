#pragma once

#include "core/assets/asset_store.h"
#include "core/import/project_writer.h"

namespace quadshot::studio {

/// It orders siblings and sets blend factors, in .csd files. A .csb is published, and is never written.
std::unique_ptr<ProjectWriter> makeSourceWriter(AssetStore& store);

}  // namespace quadshot::studio
