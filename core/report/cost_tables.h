#pragma once

#include <cstddef>

#include "core/base/json.h"
#include "core/report/html.h"

namespace quadshot {

/// Writes every draw and the cost of each subtree, from breakDownCost(). It writes less, or nothing, if it must in
/// order to fit.
Html writeCostTables(const Json& cost, std::size_t maxBytes);

/// Writes a table of the few subtrees that show best where the draw calls are. None of them is inside another.
Html writeSeparateSubtrees(const Json& cost, std::size_t maxRows);

}  // namespace quadshot
