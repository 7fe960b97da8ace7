#pragma once

#include <map>
#include <set>
#include <tuple>

#include "core/draw/blend.h"
#include "core/draw/program.h"
#include "core/draw/texture.h"

namespace quadshot {

/// Either kind of depth test also culls back faces.
enum class Depth : std::uint8_t { Ignore, Test, TestAndWrite };

/// All that two commands must share to be drawn together.
struct Material {
    const Texture* texture = nullptr;
    const Program* program = nullptr;
    Blend blend{};
    Depth depth = Depth::Ignore;
    /// A material that has uniforms batches with nothing, not even itself.
    const Uniforms* uniforms = nullptr;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const Material&) const = default;
};

/// Keeps one copy of each program and material, so that equal ones have one address.
class MaterialTable {
public:
    const Material* intern(const Material& material) { return &*materials_.insert(material).first; }
    const Program* intern(const Program& program) {
        return &programs_
                    .try_emplace({program.name, program.kind(), program.vertexStage(), program.vertex.bytes,
                                  program.fragment.bytes},
                                 program)
                    .first->second;
    }

private:
    std::map<std::tuple<std::string, ProgramKind, VertexStage, std::string, std::string>, Program> programs_;
    std::set<Material> materials_;

public:
    const Program* const sprite = intern(Program::sprite());
    const Program* const color = intern(Program::color());
    const Program* const drawNode = intern(Program::drawNode());
};

}  // namespace quadshot
