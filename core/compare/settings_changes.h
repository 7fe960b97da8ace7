#pragma once

#include <set>
#include <string>
#include <vector>

#include "core/compare/renames.h"

namespace quadshot {

/// Gives one line for each key that differs in the quadshot.json of any of these folders.
std::vector<std::string> describeSettingsChanges(const std::set<Path>& folders, const Versions& versions);

}  // namespace quadshot
