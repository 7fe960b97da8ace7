#pragma once

#include <span>
#include <string>

#include "core/compare/compared_suite.h"

namespace quadshot {

/// For two versions in which no difference was found: why there may be one all the same. Empty if there is none.
std::string describeBlindSpot(const LoadedScene& before, const LoadedScene& now,
                              std::span<const std::string> otherFiles, const Versions& versions);

}  // namespace quadshot
