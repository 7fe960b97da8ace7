#pragma once

#include "core/analysis/advice.h"
#include "core/analysis/explanation.h"

namespace quadshot {

/// Draws the list's next draws, up to but not including `end`, and returns the frame so far.
using PaintUpTo = std::function<Image(std::size_t end)>;

/// A page that steps through the current frame's draws.
std::string writeFrameDebugger(const LoadedScene& scene, std::span<const DrawInfo> draws,
                               std::span<const Advice> advice, const PaintUpTo& paintUpTo);

}  // namespace quadshot
