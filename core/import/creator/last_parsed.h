#pragma once

#include <memory>

#include "core/import/creator/saved_object.h"
#include "core/import/importer.h"

namespace quadshot::creator {

// A suite follows a scene's references right after it has opened the scene, and one parse serves both.

/// Parses the request's file, and has its store keep the result until the next.
SavedFile parseAndKeep(const ImportRequest& request);
/// It is null unless this file was the last to be parsed. The store keeps it no longer.
std::shared_ptr<const Json> takeLastParsed(const Path& file, AssetStore& store);

}  // namespace quadshot::creator
