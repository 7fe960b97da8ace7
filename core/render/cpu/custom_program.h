#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/draw/command.h"
#include "core/render/cpu/shader_machine.h"
#include "core/shader/engine_uniforms.h"
#include "core/shader/interpreter/translate.h"

namespace quadshot::cpu {

/// Makes users' programs ready for a draw, and runs their vertex stage.
class CustomPrograms {
public:
    using ViewOf = std::function<TextureView(const Texture*)>;

    /// Starts a draw with the material's compiled program. Returns its fragment stage.
    BoundShader use(const Material& material, const EngineUniforms& engine, const ViewOf& viewOf);

    /// Runs the vertex stage on the draw's next command.
    void shadeVertices(const Command& command);
    /// Returns the position of a vertex of that command, and then its varyings.
    std::span<const float> outputsOf(std::uint32_t vertex) const;

private:
    void readAttributes(const Command& command, std::size_t first, std::size_t size);

    /// The key keeps the program alive, so no other can take its address.
    std::map<std::shared_ptr<const CompiledProgram>, interpreter::Stages> translated_;
    std::unique_ptr<ShaderMachine> machine_ = makeShaderMachine();
    ShaderDialect dialect_ = ShaderDialect::Cocos2dx;
    BoundShader vertexShader_;
    std::size_t verticesBefore_ = 0;
    std::vector<Word> attributes_;
    std::vector<float> outputs_;
};

}  // namespace quadshot::cpu
