#include "core/render/backend_chooser.h"

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/platform/background.h"

namespace quadshot {
namespace {

const Program* firstCustomProgram(const DrawList& list) {
    for (const Draw& draw : list.draws) {
        if (draw.material->program->hasCustomStage()) return draw.material->program;
    }
    return nullptr;
}

}  // namespace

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

Backend& BackendChooser::cpuUnlessShaded(const DrawList& list, const std::string& sceneFile, Diagnostics& diagnostics) {
    if (const Program* program = firstCustomProgram(list)) {
        const std::string shader = inQuotes(program->name);
        if (Backend* gl = tryGl("auto")) {
            diagnostics.note(
                Warning::DrawnWithGl, {sceneFile},
                fmt::format("only OpenGL can run the shader {}, so it draws the frames that use it", shader));
            return *gl;
        }
        diagnostics.warn(Warning::ShaderNotRun, {sceneFile},
                         fmt::format("the shader {} needs OpenGL ({}), so the sprite shader draws in its place; the "
                                     "counts are exact",
                                     shader, glFailure_));
    }
    if (!cpu_) cpu_ = registry_.start("auto", BackendKind::Cpu)();
    return *cpu_;
}

Backend& BackendChooser::choose(const DrawList& list, const BackendRequest& request, Diagnostics& diagnostics) {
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
    return cpuUnlessShaded(list, request.sceneFile, diagnostics);
}

}  // namespace quadshot
