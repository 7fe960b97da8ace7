#pragma once

#include "core/shader/compiled_program.h"
#include "core/shader/interpreter/code.h"

namespace quadshot::interpreter {

struct Stages {
    Code vertex;
    Code fragment;
};

/// The result points into the program, which must have no fault. A stage that is too large is a LimitError.
Stages translate(const CompiledProgram& program, Evaluate evaluate);

}  // namespace quadshot::interpreter
