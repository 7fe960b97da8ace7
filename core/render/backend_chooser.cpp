#include "core/render/backend_chooser.h"

#include <fmt/core.h>

#include "core/base/diagnostics.h"
#include "core/platform/background.h"

namespace quadshot {

void BackendChooser::startEarly(const std::optional<std::string>& name) {
    const std::string wanted = name.value_or("auto");
    if (registry_.kindOf(wanted) == BackendKind::Cpu) return;
    glName_ = wanted;
    startingGl_ = inBackground([this, wanted] { return registry_.start(wanted, BackendKind::Gl); });
}

Backend* BackendChooser::tryGl(const std::string& name) {
    if (name == glName_ && !startingGl_.valid()) return gl_.get();
    if (name != glName_) startingGl_ = {};
    gl_.reset();
    glName_ = name;
    try {
        gl_ = (startingGl_.valid() ? startingGl_.get() : registry_.start(name, BackendKind::Gl))();
    } catch (const EnvironmentError& error) {
        glFailure_ = error.what();
    }
    return gl_.get();
}

Backend& BackendChooser::choose(const BackendRequest& request) {
    const std::string name = request.name.value_or("auto");
    const std::optional<BackendKind> named = registry_.kindOf(name);
    const bool hasGolden = !request.goldenRenderer.empty();
    const BackendKind kind = named.value_or(hasGolden ? kindOfRenderer(request.goldenRenderer) : BackendKind::Gl);
    if (kind == BackendKind::Gl) {
        if (Backend* gl = tryGl(name)) return *gl;
        if (named) throw EnvironmentError(glFailure_);
        if (hasGolden) {
            throw EnvironmentError(fmt::format(
                "the golden was made with OpenGL, by {}, and no OpenGL back end starts here ({}). To make goldens "
                "that every machine can draw, add --backend cpu --update",
                request.goldenRenderer, glFailure_));
        }
    }
    if (!cpu_) cpu_ = registry_.start("auto", BackendKind::Cpu)();
    return *cpu_;
}

}  // namespace quadshot
