#pragma once

#include "core/analysis/explanation.h"

namespace quadshot {

/// Gives the current frame's count, the plan, its draws with their reasons, and the cost of its subtrees. With `fold`,
/// repeats are shown once.
std::string writeExplanation(const LoadedScene& scene, std::span<const DrawInfo> draws, std::string_view plan,
                             bool fold);

}  // namespace quadshot
