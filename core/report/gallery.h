#pragma once

#include <span>
#include <string>

#include "core/check/results.h"

namespace quadshot {

/// Gives a text such as "12 screens, 3 with warnings".
std::string summarizeGallery(const SuiteResult& suite);

/// Writes a page of thumbnails. Each case has its picture as `actual`, and its cost from summarizeCost(). A recording
/// also has the engine's picture as `expected`, and an EngineFrame's JSON as the "recorded" of its cost. There is one
/// command for each case, which explains it.
std::string writeGallery(const SuiteResult& suite, std::span<const std::string> explainCommands);

}  // namespace quadshot
