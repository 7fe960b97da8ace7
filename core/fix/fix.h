#pragma once

#include "core/analysis/advice.h"

namespace quadshot {

/// How far a colour channel may move for a change to count as keeping the picture.
constexpr int unnoticedLevels = 2;

/// All that can be changed in the scene's files and keeps the picture of its current frame, as one piece of advice
/// that has been verified. Nothing is left to do after it. It has no steps and no fix if there is nothing to do now.
Advice findSafeFix(const LoadedScene& scene, const SceneFiles& files, Backend& backend);

}  // namespace quadshot
