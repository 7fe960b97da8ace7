#pragma once

#include <cstddef>

#include "core/base/json.h"
#include "core/report/html.h"

namespace quadshot {

/// Every draw and the cost of each subtree, from breakDownCost(). Less of it, or nothing, if it must be to fit.
Html writeCostTables(const Json& cost, std::size_t maxBytes);

/// A table of the few subtrees that show best where the draw calls are. None of them is inside another.
Html writeSeparateSubtrees(const Json& cost, std::size_t maxRows);

}  // namespace quadshot
