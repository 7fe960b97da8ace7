#include "core/render/cpu/custom_program.h"

#include <algorithm>
#include <bit>

namespace quadshot::cpu {
namespace {

Word wordFor(ShaderVariable::Type type, float number) {
    if (type == ShaderVariable::Type::Float) return std::bit_cast<Word>(number);
    if (type == ShaderVariable::Type::Bool) return number != 0 ? ~Word{0} : 0;
    return static_cast<Word>(truncateToInt(number));
}

Vec4 attributeOf(VertexInput input, const Command& command, std::size_t index) {
    const Vertex& vertex = command.vertices[index];
    switch (input) {
        case VertexInput::Position: return {vertex.position, 1};
        case VertexInput::Color: return unitColorOf(vertex.color);
        case VertexInput::TexCoord: return {vertex.uv, 0, 1};
        case VertexInput::DarkColor:
            return unitColorOf(command.darkColors().empty() ? black : command.darkColors()[index]);
        case VertexInput::None: break;
    }
    return {0, 0, 0, 1};
}

}  // namespace

BoundShader CustomPrograms::use(const Material& material, const EngineUniforms& engine, const ViewOf& viewOf) {
    const std::shared_ptr<const CompiledProgram>& program = material.program->compiled;
    auto found = translated_.find(program);
    if (found == translated_.end())
        found = translated_.emplace(program, interpreter::translate(*program, evaluateOne)).first;

    const auto bound = [&](const CompiledStage& stage, const interpreter::Code& code) {
        BoundShader shader{&stage, &code};
        for (const ShaderVariable& sampler : stage.samplers) {
            const bool isGiven = material.samplers != nullptr && material.samplers->contains(sampler.name);
            const Texture* texture = isGiven ? material.samplers->at(sampler.name) : material.texture;
            shader.textures.push_back(viewOf(sampler.isUsed ? texture : nullptr));
        }
        std::vector<Word> uniforms;
        for (const ShaderVariable& uniform : stage.uniforms) {
            const std::size_t end = uniforms.size() + uniform.scalars();
            if (uniform.isUsed) {
                for (const float number : uniformValue(uniform, *program, material.uniforms, engine))
                    uniforms.push_back(wordFor(uniform.type, number));
            }
            uniforms.resize(end);
        }
        machine_->hoist(shader, uniforms);
        return shader;
    };
    BoundShader fragmentShader = bound(program->fragment, found->second.fragment);
    vertexShader_ = bound(program->vertex, found->second.vertex);
    machine_->bind(vertexShader_);
    dialect_ = program->dialect;
    verticesBefore_ = 0;
    return fragmentShader;
}

void CustomPrograms::readAttributes(const Command& command, std::size_t first, std::size_t size) {
    const std::vector<interpreter::Input>& inputs = vertexShader_.code->inputs;
    attributes_.resize(inputs.size() * interpreter::batchSize);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const ShaderVariable* variable = inputs[i].variable;
        const VertexInput source = variable != nullptr ? vertexInputOf(variable->name, dialect_) : VertexInput::None;
        for (std::size_t lane = 0; lane < size; ++lane) {
            // The padding repeats the last vertex, so it keeps no loop going.
            const std::size_t index = std::min(first + lane, command.vertices.size() - 1);
            const float part = attributeOf(source, command, index)[static_cast<int>(inputs[i].index % 4)];
            attributes_[i * interpreter::batchSize + lane] =
                variable != nullptr ? std::bit_cast<Word>(part) : static_cast<Word>(verticesBefore_ + index);
        }
    }
}

void CustomPrograms::shadeVertices(const Command& command) {
    using interpreter::batchStep;
    const std::size_t width = vertexShader_.code->outputs.size();
    outputs_.clear();
    for (std::size_t first = 0; first < command.vertices.size(); first += interpreter::batchSize) {
        const auto count =
            static_cast<std::uint32_t>(std::min<std::size_t>(command.vertices.size() - first, interpreter::batchSize));
        const std::uint32_t padded = (count + batchStep - 1) / batchStep * batchStep;
        readAttributes(command, first, padded);
        machine_->run({.size = padded, .attributes = attributes_.data()});
        for (std::uint32_t lane = 0; lane < count; ++lane) {
            for (std::size_t i = 0; i < width; ++i) outputs_.push_back(std::bit_cast<float>(machine_->output(i, lane)));
        }
    }
    verticesBefore_ += command.vertices.size();
}

std::span<const float> CustomPrograms::outputsOf(std::uint32_t vertex) const {
    const std::size_t width = vertexShader_.code->outputs.size();
    return std::span(outputs_).subspan(vertex * width, width);
}

}  // namespace quadshot::cpu
