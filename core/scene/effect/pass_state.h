#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/diagnostics.h"
#include "core/draw/material.h"
#include "core/shader/compiled_program.h"

namespace quadshot {

/// These are the keys of a pass's blend, rasteriser, depth and stencil state that are given, with Creator 3's numbers.
using PassState = std::map<std::string, int, std::less<>>;

struct StateKey {
    enum class Group : std::uint8_t { BlendTarget, Rasterizer, DepthStencil };

    std::string_view name;
    Group group;
    /// These are the values' names, in the order of their numbers. A key that has none takes a number up to `largest`.
    std::span<const std::string_view> words{};
    int largest = 0;

    bool isFlag() const { return words.size() == 2; }
    bool allows(int number) const;
    /// Reads a value's name or its number. Throws an InputError for any other text.
    int numberOf(std::string_view word, const SourceLocation& location) const;
};

std::span<const StateKey> stateKeys();

/// Gives the keys that make a pass blend with these factors.
PassState stateOf(Blend blend);

struct DrawState {
    bool blends = false;
    Blend blend = noBlend;
    RasterState raster{};
};

/// A key that is not given has the default of that version of Creator.
DrawState drawStateOf(const PassState& state, ShaderDialect dialect);

}  // namespace quadshot
