#include "gl/loop_check.h"

#include <algorithm>
#include <memory>

#include "core/render/backend.h"
#include "core/render/cpu/backend_entry.h"

namespace quadshot::gl {
namespace {

bool mayNeverEnd(const Draw& draw) {
    const CompiledProgram* program = draw.material->program->compiled.get();
    return program != nullptr && !(program->vertex.isKnownToEnd && program->fragment.isKnownToEnd);
}

bool hasOpenLoop(const DrawList& list) {
    return std::ranges::any_of(list.draws, mayNeverEnd) ||
           std::ranges::any_of(list.earlierTargets, [](const auto& earlier) { return hasOpenLoop(*earlier); });
}

}  // namespace

void checkShaderLoops(const DrawList& list) {
    if (!hasOpenLoop(list)) return;
    const std::unique_ptr<Backend> backend = cpu::backendEntry(CoreUse::Shared).start()();
    backend->beginFrame(list);
    // Saving the colour paints all that came before. Otherwise, pixels that a later draw hides would not be run.
    backend->saveColor();
    std::size_t done = 0;
    for (std::size_t index = 0; index < list.draws.size(); ++index) {
        if (!mayNeverEnd(list.draws[index])) continue;
        backend->execute(list, done, index + 1);
        backend->saveColor();
        done = index + 1;
    }
}

}  // namespace quadshot::gl
