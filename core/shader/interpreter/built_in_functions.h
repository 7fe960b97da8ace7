#pragma once

#include <optional>
#include <span>

#include "core/shader/interpreter/term.h"

namespace quadshot::interpreter {

/// Calls a function of SPIR-V's set GLSL.std.450. Returns nothing if GLSL ES 3.00 lacks it. For modf, the whole parts
/// follow the fractions.
std::optional<Terms> callBuiltIn(std::uint32_t function, std::span<const Terms> arguments);

Term dotProduct(const Terms& a, const Terms& b);
Term toUnsigned(Term x);
Term fromUnsigned(Term x);

}  // namespace quadshot::interpreter
