#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options.h"
#include "core/base/text.h"
#include "gl/painter.h"

namespace quadshot::cli {
namespace {

/// Really draws, as a driver may start and then fail to compile.
std::string tryBackend(std::string_view backend) {
    gl::Executor executor(gl::openContext(backend));
    MaterialTable materials;
    StatsOverlay overlay;
    DrawList list;
    list.size = {64, 32};
    list.overlay = &overlay.show(0, 0, list.size, materials);
    if (gl::paintPlainly(executor, list) == Image(list.size, black))
        throw EnvironmentError(fmt::format("{}: it starts but draws nothing", backend));
    return executor.renderer();
}

}  // namespace

ExitCode runDoctor(const Options& /*options*/) {
    gl::prepareEnvironment(true);
    std::string_view chosen;
    for (const std::string_view backend : {"egl", "osmesa", "gpu"}) {
        try {
            print(fmt::format("{}: works: {}\n", backend, printable(tryBackend(backend))));
            if (chosen.empty() && backend != "gpu") chosen = backend;
        } catch (const EnvironmentError& error) {
            print(printable(error.what()) + "\n");
        }
    }
    print(chosen.empty() ? "no software back end works: render and test need one; stats, explain and check do not\n"
                         : fmt::format("--backend auto uses {}\n", chosen));
    return chosen.empty() ? ExitCode::EnvironmentFailed : ExitCode::Done;
}

}  // namespace quadshot::cli
