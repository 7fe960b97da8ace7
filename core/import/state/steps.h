#pragma once

#include "core/import/state/properties.h"

namespace quadshot::state {

/// Runs the steps of the state file that the request names.
void runSteps(std::span<const Value> steps, OpenedDocument& opened, const ImportRequest& request, NamedAssets& assets,
              Progress& progress);

}  // namespace quadshot::state
