#pragma once

#include <cstddef>

#include "core/base/json.h"
#include "core/report/html.h"

namespace quadshot {

/// Every draw and the cost of each subtree, from breakDownCost(). Less of it, or nothing, if it must be to fit.
Html writeCostTables(const Json& cost, std::size_t maxBytes);

}  // namespace quadshot
