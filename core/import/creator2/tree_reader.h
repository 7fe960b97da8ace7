#pragma once

#include "core/import/importer.h"
#include "core/ui/document.h"

namespace quadshot::creator2 {

/// The nodes of a .fire or a .prefab, with synced prefabs filled in.
ui::Document readTree(const ImportRequest& request);

}  // namespace quadshot::creator2
