#pragma once

#include <span>
#include <string>

#include "core/analysis/advice.h"

namespace quadshot {

enum class Lists : std::uint8_t { Short, Whole };

/// A table of the advice, numbered as `quadshot fix --advice` takes it.
std::string writeAdvice(std::span<const Advice> advice, Lists lists);

enum class FixState : std::uint8_t { Planned, Saved };

/// What a verified piece of advice does to the scene and its files.
std::string writeFixSummary(const LoadedScene& scene, const Advice& advice, FixState state);

}  // namespace quadshot
