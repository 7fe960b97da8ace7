#include "core/render/shader_faults.h"

#include <set>

namespace quadshot {

void warnOfBrokenShaders(const DrawList& list, Backend& backend, Diagnostics& diagnostics) {
    std::set<const Program*> asked;
    for (const Draw& draw : list.draws) {
        const Program* program = draw.material->program;
        if (!program->isEffect || !asked.insert(program).second) continue;
        if (const std::optional<Diagnostic> fault = backend.faultIn(*program))
            diagnostics.warn(Warning::BrokenShader, fault->location, fault->message + "; the sprite shader is used");
    }
}

}  // namespace quadshot
