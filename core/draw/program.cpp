#include "core/draw/program.h"

#include "core/base/invariant.h"
#include "core/draw/program_text.h"

namespace quadshot {

void Program::compile() {
    if (!hasCustomStage() || compiled) return;
    const auto stagesOf = [](const Program& program) {
        return sharedProgram(program.dialect, {program.vertex.file, std::string(vertexShaderOf(program))},
                             {program.fragment.file, std::string(fragmentShaderOf(program))});
    };
    const std::shared_ptr<const CompiledProgram> own = stagesOf(*this);
    if (own->fault && !isEffect()) throw InputError(own->fault->location, own->fault->message);
    fault = own->fault;
    compiled = fault ? stagesOf(sprite()) : own;
}

Program Program::withKind(ProgramKind newKind) const {
    QUADSHOT_ASSERT(newKind != ProgramKind::Custom);
    Program program = isEffect() ? Program{.name = name} : *this;
    program.builtInKind = newKind;
    program.fragment = {};
    program.customFragment = false;
    program.compiled = nullptr;
    program.compile();
    return program;
}

Program Program::sprite() {
    return {.name = "sprite", .builtInKind = ProgramKind::Sprite};
}

Program Program::grey() {
    return {.name = "grey", .builtInKind = ProgramKind::Grey};
}

Program Program::color() {
    return {.name = "color", .builtInKind = ProgramKind::Color};
}

Program Program::drawNode() {
    return {.name = "shapes", .builtInKind = ProgramKind::Shapes, .builtInVertexStage = VertexStage::Premultiplying};
}

Program Program::graphics() {
    return {.name = "graphics", .builtInKind = ProgramKind::Graphics};
}

Program Program::twoColor() {
    return {.name = "two-color", .builtInKind = ProgramKind::TwoColor, .builtInVertexStage = VertexStage::TwoColor};
}

Program Program::twoColorPremultiplied() {
    return twoColor().withKind(ProgramKind::TwoColorPremultiplied);
}

}  // namespace quadshot
