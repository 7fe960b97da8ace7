#pragma once

#include "core/record/plan.h"

namespace quadshot::record {

/// Gives the steps of a state that turn the saved scene into the plan.
Json writeSteps(const PlannedNode& top, const LiveTree& live);

}  // namespace quadshot::record
