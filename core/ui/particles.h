#pragma once

#include <optional>

#include "core/ui/components.h"

namespace quadshot::ui {

/// A frame, at 60 a second, by which the system can be seen: its first particles are half through their life, or a
/// second old. Some are alive in it. Nothing if it shows no particle up to `lastFrame`.
std::optional<int> frameOfAppearance(const ParticleSystem& system, int lastFrame);

}  // namespace quadshot::ui
