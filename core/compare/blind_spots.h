#pragma once

#include <span>
#include <string>

#include "core/compare/compared_suite.h"

namespace quadshot {

/// Says why two versions in which no difference was found may have one all the same. The text is empty if there is no
/// such reason.
std::string describeBlindSpot(const LoadedScene& before, const LoadedScene& now,
                              std::span<const std::string> otherFiles, const Versions& versions);

}  // namespace quadshot
