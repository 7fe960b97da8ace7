#include "core/render/cpu/backend_entry.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/diagnostics.h"
#include "core/base/text.h"
#include "core/platform/cpu.h"
#include "core/platform/environment.h"
#include "core/render/cpu/rasterizer.h"

namespace quadshot::cpu {
namespace {

VectorWidth chosenWidth() {
    const std::vector<VectorWidth> widths = vectorWidths();
    const std::optional<std::string> asked = environmentVariable("QUADSHOT_CPU_LANES");
    if (!asked) return widths.back();
    std::vector<std::string> choices;
    for (const VectorWidth& width : widths) {
        if (parseInteger(*asked) == width.lanes) return width;
        choices.push_back(std::to_string(width.lanes));
    }
    throw EnvironmentError(
        fmt::format("cpu: QUADSHOT_CPU_LANES is {}, but this CPU has {}", inQuotes(*asked), joined(choices, ", ")));
}

unsigned chosenThreads(CoreUse cores) {
    const std::optional<std::string> asked = environmentVariable("QUADSHOT_CPU_THREADS");
    if (!asked) return cores == CoreUse::Exclusive ? usableCores() : 1;
    const int threads = parseInteger(*asked).value_or(0);
    if (threads < 1)
        throw EnvironmentError(fmt::format("cpu: QUADSHOT_CPU_THREADS is {}, but must be 1 or more", inQuotes(*asked)));
    return static_cast<unsigned>(threads);
}

}  // namespace

BackendEntry backendEntry(CoreUse cores) {
    const auto start = [cores]() -> StartedBackend {
        const Rasterizer::Options options{.width = chosenWidth(), .threads = chosenThreads(cores)};
        return [options] { return std::make_unique<Rasterizer>(options); };
    };
    return {.name = "cpu", .kind = BackendKind::Cpu, .start = start};
}

}  // namespace quadshot::cpu
