#pragma once

#include "core/analysis/explanation.h"

namespace quadshot {

/// The current frame's draws with their reasons, and the cost of its subtrees. With `fold`, repeats are shown once.
std::string writeExplanation(const LoadedScene& scene, std::span<const DrawInfo> draws, bool fold);

}  // namespace quadshot
