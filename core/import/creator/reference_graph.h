#pragma once

#include <memory>

#include "core/import/creator/asset_resolver.h"
#include "core/import/references.h"

namespace quadshot::creator {

/// `plugins` is the project's folder of editor extensions, any of which may bring assets.
std::unique_ptr<ReferenceGraph> makeReferenceGraph(std::unique_ptr<AssetResolver> assets, Path plugins);

}  // namespace quadshot::creator
