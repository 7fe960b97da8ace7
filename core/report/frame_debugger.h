#pragma once

#include "core/analysis/advice.h"
#include "core/analysis/explanation.h"

namespace quadshot {

/// A page that steps through the current frame's draws.
std::string writeFrameDebugger(const LoadedScene& scene, std::span<const DrawInfo> draws,
                               std::span<const Advice> advice, Backend& backend);

}  // namespace quadshot
