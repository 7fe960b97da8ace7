#pragma once

#include <optional>

#include "core/import/creator/asset_resolver.h"
#include "core/import/creator/saved_object.h"
#include "core/import/references.h"

namespace quadshot::creator {

/// Says why a saved cc.ClickEvent reaches no method. Gives nothing if it does, or if the sources cannot tell.
std::optional<BrokenReference> findFaultOfHandler(const SavedFile& file, const Json& event, AssetResolver& assets);

}  // namespace quadshot::creator
