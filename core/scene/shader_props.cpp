#include "core/scene/shader_props.h"

#include "core/base/text.h"
#include "core/draw/engines/engine_profile.h"
#include "core/scene/effect/effect.h"
#include "core/scene/geometry.h"

namespace quadshot {

Program ShaderProps::program(const EngineProfile& engine) const {
    Program made = grey ? Program::grey() : Program::sprite();
    if (grey && engine.tintsAfterGreying) made.builtInKind = ProgramKind::TintedGrey;
    std::vector<std::string> names;
    if (vertex) {
        made.vertex = *vertex;
        made.customVertex = true;
        names.push_back(Path(vertex->file).filename().string());
    }
    if (fragment) {
        made.fragment = *fragment;
        made.customFragment = true;
        names.push_back(Path(fragment->file).filename().string());
    }
    made.name = material.value_or(names.empty() ? made.name : joined(names, "+"));
    return made;
}

void ShaderProps::applyEffect(GeometryPart& part, MaterialTable& materials) const {
    if (effect && !effect->applyTo(part.material, {material, setsBlendFactors}, materials)) part.engineIndexCount = 0;
    part.needsOwnTexture = effect && effect->needsOwnTexture();
}

}  // namespace quadshot
