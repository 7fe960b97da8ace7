#pragma once

#include "core/shader/interpreter/graph.h"

namespace quadshot::interpreter {

/// Writes the instructions that the outputs need, and gives each value a register. It leaves the inputs empty.
Code schedule(const Graph& graph, const Values& outputs);

}  // namespace quadshot::interpreter
