#pragma once

#include <string>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/import/creator/saved_object.h"
#include "core/import/references.h"

namespace quadshot::creator {

/// Gives the path of the node that an entry is, or is a component of. It is empty for any other entry.
std::string nodePathOf(const SavedFile& file, const Json& entry);

/// Gives the children and components that name another node than the one that lists them, as a merge of lines leaves
/// them.
std::vector<BrokenReference> findShiftedLinks(const SavedFile& file);
void warnOfShiftedLinks(const SavedFile& file, Diagnostics& diagnostics);

}  // namespace quadshot::creator
