#pragma once

#include "core/import/studio/record.h"
#include "core/import/studio/saved_file.h"

namespace quadshot::studio {

Resource readResource(const Record& owner, Field field);
/// Nothing if there is none. Factors that GL does not have are a warning, and count as none.
std::optional<Blend> readBlendFunc(const Record& owner, Field field, Diagnostics& diagnostics);
/// With all that is below it.
std::shared_ptr<const SavedNode> readNodeTree(const Record& tree, Diagnostics& diagnostics);

}  // namespace quadshot::studio
