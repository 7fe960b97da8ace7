#pragma once

#include <map>
#include <span>

#include "core/check/results.h"

namespace quadshot {

/// For each case of a .csb, it gives the case of the .csd that it was published from, if there is one.
/// They have one name, and each is in the folder that is most like the other's.
std::map<const CaseResult*, const CaseResult*> findStudioSources(std::span<const CaseResult> cases);

}  // namespace quadshot
