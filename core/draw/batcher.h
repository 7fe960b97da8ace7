#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>

#include "core/draw/draw_list.h"
#include "core/draw/engines/engine_profile.h"
#include "core/draw/plan.h"

namespace quadshot {

enum class Batching : std::uint8_t { Engine, Off, Optimized };

constexpr std::array<std::pair<std::string_view, Batching>, 3> batchingNames{
    {{"engine", Batching::Engine}, {"off", Batching::Off}, {"optimized", Batching::Optimized}}};

/// What ends a batch, besides a flush and a change of material. EngineProfile says what each means.
struct BatchingRules {
    std::uint32_t bufferVertices = 0;
    std::uint32_t bufferIndices = 0;
    bool flushEmptiesBuffer = true;
    bool batchesBeforeCameras = false;
    bool countsEmptyQuadCommands = false;
    bool callsMasksLayers = false;
    bool ignoresEmptyGeometry = false;
};

/// Merges a plan's commands into draws. It fills `list`'s size, views, commands, draws and clears, reusing its storage.
void batch(const Plan& plan, const EngineProfile& engine, Batching batching, DrawList& list);

/// The same for a plan that was made from a list or reordered. Only equal materials merge, so no pixel changes.
void rebatch(const Plan& plan, const BatchingRules& rules, DrawList& list);

}  // namespace quadshot
