#pragma once

#include <memory>

#include "core/import/importer.h"
#include "core/import/references.h"

namespace quadshot::studio {

/// Gives the files and frames that the request's screen names, whether or not it shows them.
std::unique_ptr<ReferenceGraph> makeReferenceGraph(const ImportRequest& request);

}  // namespace quadshot::studio
