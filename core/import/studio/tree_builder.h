#pragma once

#include "core/import/importer.h"
#include "core/ui/document.h"

namespace quadshot::studio {

/// The file's root is the one child of the top. Nested files are in their places, at frame 0 of their timelines.
ui::Document buildDocument(const ImportRequest& request);

}  // namespace quadshot::studio
