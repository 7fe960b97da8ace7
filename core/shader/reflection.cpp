#include "core/shader/reflection.h"

#include <map>
#include <set>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/shader/reserved_names.h"

namespace quadshot {
namespace {

class Reflector {
public:
    Reflector(const SpirvModule& module, CompiledStage& compiled) : module_(module), compiled_(compiled) {}

    void run(ShaderStage stage) {
        for (const SpirvModule::Instruction& each : module_.instructions()) note(each);
        for (const SpirvModule::Instruction& each : module_.instructions()) {
            if (each.op == spv::OpFunction) break;
            if (each.op == spv::OpVariable) addGlobal(each, stage);
        }
    }

private:
    void note(const SpirvModule::Instruction& each) {
        if (each.op == spv::OpName) {
            const std::string name = each.textFrom(1);
            names_[each[0]] = name.substr(name.starts_with(safeNamePrefix) ? safeNamePrefix.size() : 0);
        }
        if (each.op == spv::OpMemberName) memberNames_[{each[0], each[1]}] = each.textFrom(2);
        if (each.op == spv::OpStore) used_.insert(each[0]);
        if (each.op == spv::OpLoad || each.op == spv::OpAccessChain) used_.insert(each[2]);
        if (each.op == spv::OpFunctionCall) used_.insert(each.operands.begin() + 2, each.operands.end());
    }

    void addGlobal(const SpirvModule::Instruction& global, ShaderStage stage) {
        const std::uint32_t id = global[1];
        const ShaderVariable variable{.name = names_[id], .id = id, .isUsed = used_.contains(id)};
        const bool isOutput = global[2] == spv::StorageClassOutput;
        const bool isColor = isOutput && stage == ShaderStage::Fragment && !variable.name.starts_with("gl_FragDepth");
        if (isColor && compiled_.colorOutput == 0) compiled_.colorOutput = id;
        if (variable.name.empty() || variable.name.starts_with("gl_")) return;
        offset_ = 0;
        const std::uint32_t type = module_.typeOf(global);
        if (isOutput) add(variable, type, compiled_.outputs);
        if (global[2] == spv::StorageClassInput) add(variable, type, compiled_.inputs);
        if (global[2] == spv::StorageClassUniformConstant) add(variable, type, compiled_.uniforms);
        if (global[2] == spv::StorageClassUniform) refuse(variable, "is a block with a name of its own");
    }

    void add(ShaderVariable variable, std::uint32_t typeId, std::vector<ShaderVariable>& list) {
        const SpirvModule::Instruction& type = module_.definitionOf(typeId);
        if (type.op == spv::OpTypeStruct) return addMembers(variable, type, list);
        if (type.op == spv::OpTypeArray) return addArray(variable, type, list);
        if (type.op == spv::OpTypeMatrix || type.op == spv::OpTypeVector) {
            (type.op == spv::OpTypeMatrix ? variable.columns : variable.rows) = type[2];
            return add(variable, type[1], list);
        }
        using enum ShaderVariable::Type;
        if (type.op == spv::OpTypeBool) variable.type = Bool;
        if (type.op == spv::OpTypeInt) variable.type = type[2] != 0 ? Int : Uint;
        if (type.op == spv::OpTypeSampledImage) variable.type = Sampler;
        variable.offset = offset_;
        offset_ += static_cast<std::uint32_t>(variable.scalars());
        (variable.type == Sampler ? compiled_.samplers : list).push_back(std::move(variable));
    }

    void addMembers(ShaderVariable variable, const SpirvModule::Instruction& type, std::vector<ShaderVariable>& list) {
        const std::string name = variable.name;
        for (std::uint32_t member = 0; member + 1 < type.operands.size(); ++member) {
            variable.name = name + "." + memberNames_[{type[0], member}];
            add(variable, type[member + 1], list);
        }
    }

    void addArray(ShaderVariable variable, const SpirvModule::Instruction& type, std::vector<ShaderVariable>& list) {
        if (module_.definitionOf(type[1]).op != spv::OpTypeStruct) {
            variable.count = module_.lengthOf(type);
            return add(variable, type[1], list);
        }
        const std::string name = variable.name;
        for (std::uint32_t index = 0; index < module_.lengthOf(type); ++index) {
            variable.name = fmt::format("{}[{}]", name, index);
            add(variable, type[1], list);
        }
    }

    [[noreturn]] void refuse(const ShaderVariable& variable, std::string_view problem) const {
        throw InputError({compiled_.file},
                         fmt::format("the shader does not compile: {} {}", inQuotes(variable.name), problem));
    }

    const SpirvModule& module_;
    CompiledStage& compiled_;
    std::map<std::uint32_t, std::string> names_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> memberNames_;
    std::set<std::uint32_t> used_;
    std::uint32_t offset_ = 0;
};

}  // namespace

void reflect(const SpirvModule& module, ShaderStage stage, CompiledStage& compiled) {
    Reflector(module, compiled).run(stage);
}

}  // namespace quadshot
