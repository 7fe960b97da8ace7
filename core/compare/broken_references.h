#pragma once

#include <vector>

#include "core/check/results.h"
#include "core/import/loader.h"

namespace quadshot {

/// The references that lead nowhere now and did not before, in inactive nodes too. `before` is null for a new scene.
std::vector<Finding> findNewlyBroken(const LoadedScene* before, const LoadedScene& now);

}  // namespace quadshot
