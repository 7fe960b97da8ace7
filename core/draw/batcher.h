#pragma once

#include "core/draw/draw_list.h"
#include "core/draw/engines/engine_profile.h"
#include "core/draw/plan.h"

namespace quadshot {

enum class Batching : std::uint8_t { Engine, Off, Optimized };

constexpr std::array<std::pair<std::string_view, Batching>, 3> batchingNames{
    {{"engine", Batching::Engine}, {"off", Batching::Off}, {"optimized", Batching::Optimized}}};

/// Merges a plan's commands into draws. It fills `list`'s size, views, commands, draws and clears, reusing its storage.
void batch(const Plan& plan, const EngineProfile& engine, Batching batching, DrawList& list);

}  // namespace quadshot
