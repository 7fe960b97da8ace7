#include <fmt/format.h>

#include "cli/backends.h"
#include "cli/console.h"
#include "cli/options.h"
#include "core/base/text.h"
#include "core/record/driver_launch.h"
#include "core/runtime/stats_overlay.h"

namespace quadshot::cli {
namespace {

/// Really draws, as a driver may start and then fail to compile.
std::string tryBackend(const BackendRegistry& backends, std::string_view name) {
    const std::unique_ptr<Backend> backend = backends.open(name);
    MaterialTable materials;
    StatsOverlay overlay;
    DrawList list;
    list.size = {64, 32};
    list.overlay = &overlay.show(0, 0, list.size, materials);
    if (backend->paint(list) == Image(list.size, black))
        throw EnvironmentError(fmt::format("{}: it starts but draws nothing", name));
    return backend->renderer();
}

/// Only `record` needs one, so its lack is no failure.
void sayWhichBrowser() {
    try {
        runDriver({.settings = Json().set("task", "doctor")});
    } catch (const EnvironmentError& error) {
        print(printable(error.what()) + "\n");
    }
}

}  // namespace

ExitCode runDoctor(const Options& /*options*/) {
    const BackendRegistry backends = availableBackends(CoreUse::Exclusive);
    std::string_view chosen;
    for (const BackendEntry& entry : backends.entries()) {
        try {
            print(fmt::format("{}: works: {}\n", entry.name, printable(tryBackend(backends, entry.name))));
            if (chosen.empty() && entry.isAutomatic) chosen = entry.name;
        } catch (const EnvironmentError& error) {
            print(printable(error.what()) + "\n");
        }
    }
    sayWhichBrowser();
    print(chosen.empty() ? "no back end works: render and test need one; stats, explain and check do not\n"
                         : fmt::format("--backend auto uses {}\n", chosen));
    return chosen.empty() ? ExitCode::EnvironmentFailed : ExitCode::Done;
}

}  // namespace quadshot::cli
