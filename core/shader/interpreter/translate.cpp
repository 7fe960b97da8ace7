#include "core/shader/interpreter/translate.h"

#include <algorithm>
#include <map>

#include "core/shader/interpreter/control_flow.h"
#include "core/shader/interpreter/schedule.h"

namespace quadshot::interpreter {
namespace {

/// Translates one stage, and connects its global variables to the world outside.
class StageTranslator {
public:
    StageTranslator(const CompiledStage& stage, ShaderStage kind, Evaluate evaluate)
        : stage_(stage),
          isFragment_(kind == ShaderStage::Fragment),
          spirv_(stage.spirv),
          module_(spirv_, {stage.file}),
          graph_(evaluate, {stage.file}),
          expressions_(module_, spirv_.idCount(), graph_),
          variables_(module_, graph_) {
        supplyUniforms();
        supplyInputs();
        for (const Statement& statement : module_.globals) {
            if (statement.op == spv::OpVariable) {
                declare(statement);
            } else {
                expressions_.evaluate(statement);
            }
        }
        ControlFlow flow(module_, graph_, expressions_, variables_);
        flow.runEntry(path_);
        unrolledRounds_ = flow.unrolledRounds();
    }

    Code vertexCode(const std::vector<Input>& varyings) {
        Values outputs = vectorIn(module_.builtIns[spv::BuiltInPosition]);
        for (const Input& varying : varyings) outputs.push_back(outputFor(varying));
        return codeFor(outputs);
    }

    Code fragmentCode() {
        Values outputs = vectorIn(stage_.colorOutput);
        outputs.push_back(path_.mask);
        Code code = codeFor(outputs);
        code.discards = path_.mask != allOnes;
        return code;
    }

private:
    void supply(Id variable, std::size_t offset, Value value) {
        Values& values = supplied_[variable];
        if (values.size() <= offset) values.resize(offset + 1);
        values[offset] = value;
    }

    void supplyUniforms() {
        Word next = 0;
        for (const ShaderVariable& uniform : stage_.uniforms) {
            for (std::size_t i = 0; i < uniform.scalars(); ++i, ++next) {
                if (uniform.isUsed) supply(uniform.id, uniform.offset + i, graph_.input(Op::Uniform, next));
            }
        }
        next = 0;
        for (const ShaderVariable& sampler : stage_.samplers) {
            for (std::size_t i = 0; i < sampler.count; ++i)
                supply(sampler.id, sampler.offset + i, graph_.constant(next));
            ++next;
        }
    }

    Value read(const Input& input) {
        const bool isFlat = input.kind == Input::Kind::Flat || input.kind == Input::Kind::FrontFacing;
        const Op inFragment = isFlat ? Op::Flat : Op::Interpolate;
        inputs_.push_back(input);
        return graph_.input(isFragment_ ? inFragment : Op::Attribute, static_cast<Word>(inputs_.size() - 1));
    }

    void supplyInputs() {
        Term w = 1;
        if (isFragment_) {
            const Id fragCoord = module_.builtIns[spv::BuiltInFragCoord];
            for (std::uint32_t i = 0; i < 4; ++i) supply(fragCoord, i, read({Input::Kind::FragCoord, nullptr, i}));
            w = 1 / Term(graph_, supplied_[fragCoord][3]);
            supply(module_.builtIns[spv::BuiltInFrontFacing], 0, read({Input::Kind::FrontFacing}));
        } else {
            supply(module_.builtIns[spv::BuiltInVertexId], 0, read({Input::Kind::VertexId}));
        }
        for (const ShaderVariable& input : stage_.inputs) {
            const bool isFlat = module_.flatVariables.contains(input.id);
            for (std::uint32_t i = 0; i < input.scalars(); ++i) {
                const Term value(graph_, read({isFlat ? Input::Kind::Flat : Input::Kind::Smooth, &input, i}));
                supply(input.id, input.offset + i, (isFlat ? value : value * w).in(graph_));
            }
        }
    }

    void declare(const Statement& variable) {
        const Id id = variable[1];
        const Id type = spirv_.typeOf(variable);
        if (variable[2] == spv::StorageClassPrivate || variable[2] == spv::StorageClassOutput) {
            variables_.declare(id, type, path_.slots);
            if (variable[3] != 0) variables_.store(id, expressions_[variable[3]], path_.slots);
        } else {
            supplied_[id].resize(module_.type(type).size);
            variables_.declareReadOnly(id, type, supplied_[id]);
        }
    }

    /// A stage that lacks the variable gives zeros.
    Values vectorIn(Id variable) {
        Values values = variable != 0 ? variables_.load(variable, path_.slots) : Values();
        values.resize(4);
        return values;
    }

    Value outputFor(const Input& varying) {
        if (varying.variable == nullptr) return zero;
        const auto output = std::ranges::find(stage_.outputs, varying.variable->name, &ShaderVariable::name);
        return output != stage_.outputs.end()
                   ? variables_.load(output->id, path_.slots).at(output->offset + varying.index)
                   : zero;
    }

    Code codeFor(const Values& outputs) const {
        Code code = schedule(graph_, outputs);
        code.unrolledRounds = unrolledRounds_;
        for (Instruction& instruction : code.body) {
            if (instruction.op < Op::Attribute || instruction.op > Op::Flat) continue;
            code.inputs.push_back(inputs_[instruction.immediate]);
            instruction.immediate = static_cast<Word>(code.inputs.size() - 1);
        }
        return code;
    }

    const CompiledStage& stage_;
    bool isFragment_;
    SpirvModule spirv_;
    Module module_;
    Graph graph_;
    Expressions expressions_;
    Variables variables_;
    Path path_;
    /// These are the values of the read-only variables. What nothing supplies is 0.
    std::map<Id, Values> supplied_;
    std::vector<Input> inputs_;
    Word unrolledRounds_ = 0;
};

}  // namespace

Stages translate(const CompiledProgram& program, Evaluate evaluate) {
    Stages stages;
    stages.fragment = StageTranslator(program.fragment, ShaderStage::Fragment, evaluate).fragmentCode();
    stages.vertex = StageTranslator(program.vertex, ShaderStage::Vertex, evaluate).vertexCode(stages.fragment.inputs);
    return stages;
}

}  // namespace quadshot::interpreter
