#include "core/scene/effect/coordinate_use.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/shader/spirv_module.h"

namespace quadshot {
namespace {

using SpirvIds = std::set<std::uint32_t>;

/// Follows values through the variables and the parameters that they are copied to.
class CopyGraph {
public:
    explicit CopyGraph(const CompiledStage& stage) : module_(stage.spirv) {
        for (const SpirvModule::Instruction& each : module_.instructions()) {
            if (each.op == spv::OpLoad) copies_.emplace(each[2], each[1]);
            if (each.op == spv::OpStore) copies_.emplace(each[1], each[0]);
            if (each.op == spv::OpFunctionCall) addArguments(each);
        }
    }

    SpirvIds copiesOf(SpirvIds ids) const {
        for (std::vector<std::uint32_t> waiting(ids.begin(), ids.end()); !waiting.empty();) {
            const auto [first, end] = copies_.equal_range(waiting.back());
            waiting.pop_back();
            for (auto copy = first; copy != end; ++copy) {
                if (ids.insert(copy->second).second) waiting.push_back(copy->second);
            }
        }
        return ids;
    }

    /// Tells whether anything but a copy, or a lookup in a texture that is not among `otherImages`, reads one of
    /// `values`.
    bool computesWith(const SpirvIds& values, const SpirvIds& otherImages) const {
        const auto isValue = [&](std::uint32_t id) { return values.contains(id); };
        for (const auto& [function, body] : module_.calleesFirst()) {
            for (const SpirvModule::Instruction& each : body) {
                const bool isLookup =
                    each.op == spv::OpImageSampleImplicitLod || each.op == spv::OpImageSampleExplicitLod;
                if (isCopy(each.op) || (isLookup && !otherImages.contains(each[2]))) continue;
                // The fourth word of an extended instruction is its number, and no id.
                if (std::ranges::any_of(each.operands.subspan(each.op == spv::OpExtInst ? 4 : 0), isValue)) return true;
            }
        }
        return false;
    }

private:
    static bool isCopy(spv::Op op) {
        return op == spv::OpLoad || op == spv::OpStore || op == spv::OpFunctionCall || op == spv::OpVariable ||
               op == spv::OpFunctionParameter || op == spv::OpLine;
    }

    void addArguments(const SpirvModule::Instruction& call) {
        constexpr std::size_t firstArgument = 3;
        // The parameters follow the function's own instruction.
        const SpirvModule::Instructions parameters = module_.instructions().subspan(module_.indexOf(call[2]) + 1);
        for (std::size_t i = firstArgument; i < call.operands.size(); ++i)
            copies_.emplace(call[i], parameters[i - firstArgument][1]);
    }

    SpirvModule module_;
    std::multimap<std::uint32_t, std::uint32_t> copies_;
};

template <typename Test>
SpirvIds idsOf(const std::vector<ShaderVariable>& variables, Test isNamed) {
    SpirvIds ids;
    for (const ShaderVariable& variable : variables) {
        if (isNamed(variable.name)) ids.insert(variable.id);
    }
    return ids;
}

}  // namespace

bool countsOnCoordinates(const CompiledProgram& program, const Samplers& others) {
    const auto isOther = [&](const std::string& name) { return others.contains(name); };
    const CopyGraph vertex(program.vertex);
    const SpirvIds given = vertex.copiesOf(idsOf(program.vertex.inputs, [&](const std::string& name) {
        return vertexInputOf(name, program.dialect) == VertexInput::TexCoord;
    }));
    if (vertex.computesWith(given, vertex.copiesOf(idsOf(program.vertex.samplers, isOther)))) return true;

    const CopyGraph fragment(program.fragment);
    const SpirvIds passedOn = fragment.copiesOf(idsOf(program.fragment.inputs, [&](const std::string& name) {
        const auto output = std::ranges::find(program.vertex.outputs, name, &ShaderVariable::name);
        return output != program.vertex.outputs.end() && given.contains(output->id);
    }));
    return fragment.computesWith(passedOn, fragment.copiesOf(idsOf(program.fragment.samplers, isOther)));
}

}  // namespace quadshot
