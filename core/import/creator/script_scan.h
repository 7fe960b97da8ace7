#pragma once

#include "core/assets/asset_store.h"
#include "core/import/project_assets.h"
#include "core/import/script_use.h"

namespace quadshot::creator {

/// Reads each script, scene, prefab and clip of the project once. `unlisted` is a further scene or prefab, which has no
/// .meta, or is empty.
ScriptUse scanScriptUse(ProjectAssets& assets, const AssetStore& store, const Path& unlisted);

}  // namespace quadshot::creator
