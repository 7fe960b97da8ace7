#include "core/shader/interpreter/module.h"

#include <algorithm>
#include <utility>

#include "core/base/limits.h"

namespace quadshot::interpreter {

Module::Module(const SpirvModule& spirv, SourceLocation location) : spirv_(spirv), location_(std::move(location)) {
    Function* function = nullptr;
    for (const Statement& statement : spirv.instructions()) {
        if (statement.op == spv::OpFunction) {
            function = &(functions[statement[1]] = {.resultType = statement[0]});
        } else if (function != nullptr) {
            readLocal(statement, *function);
        } else {
            readGlobal(statement);
        }
    }
}

void Module::readGlobal(const Statement& statement) {
    switch (statement.op) {
        case spv::OpEntryPoint: entry = statement[1]; break;
        case spv::OpDecorate: readDecoration(statement); break;
        case spv::OpConstant:
        case spv::OpConstantTrue:
        case spv::OpConstantFalse:
        case spv::OpConstantComposite:
        case spv::OpConstantNull:
        case spv::OpUndef:
        case spv::OpVariable: globals.push_back(statement); break;
        default:
            if (statement.op >= spv::OpTypeVoid && statement.op <= spv::OpTypePointer) readType(statement);
    }
}

void Module::readDecoration(const Statement& statement) {
    if (statement[1] == spv::DecorationFlat) flatVariables.insert(statement[0]);
    if (statement[1] == spv::DecorationBuiltIn) builtIns[statement[2]] = statement[0];
}

void Module::readType(const Statement& statement) {
    Type made{.op = statement.op};
    std::uint64_t size = 1;
    switch (made.op) {
        case spv::OpTypeFloat: made.isFloat = true; break;
        case spv::OpTypeInt:
        case spv::OpTypeBool: break;
        case spv::OpTypeImage:
            made.isPlainSampler =
                type(statement[1]).isFloat && statement[2] == spv::Dim2D && statement[3] == 0 && statement[4] == 0;
            break;
        case spv::OpTypeSampledImage: made = type(statement[1]); break;
        case spv::OpTypePointer: made.element = statement[2]; break;
        case spv::OpTypeVector:
        case spv::OpTypeMatrix:
        case spv::OpTypeArray:
            made.element = statement[1];
            made.count = made.op == spv::OpTypeArray ? spirv_.lengthOf(statement) : statement[2];
            made.isFloat = type(made.element).isFloat;
            size = std::uint64_t{made.count} * type(made.element).size;
            break;
        case spv::OpTypeStruct:
            size = 0;
            for (const Id member : statement.operands.subspan(1)) {
                made.members.push_back(member);
                size += type(member).size;
            }
            break;
        default: size = 0;
    }
    limits::inlinedShader.check(size, location_);
    made.size = static_cast<std::uint32_t>(size);
    types_[statement[0]] = std::move(made);
}

void Module::readLocal(const Statement& statement, Function& function) {
    switch (statement.op) {
        case spv::OpFunctionParameter: function.parameters.push_back(statement[1]); return;
        case spv::OpLabel:
            function.blockIndices[statement[0]] = function.blocks.size();
            function.blocks.push_back({statement[0]});
            return;
        case spv::OpLoopMerge: function.blocks.back().loopMerge = statement[0]; return;
        case spv::OpVariable: function.locals.push_back(statement); return;
        case spv::OpSelectionMerge:
        case spv::OpLine:
        case spv::OpNoLine:
        case spv::OpFunctionEnd: return;
        case spv::OpPhi: function.locals.push_back(statement); break;
        case spv::OpAccessChain: roots_[statement[1]] = rootOf(statement[2]); break;
        default: break;
    }
    function.blocks.back().statements.push_back(statement);
}

Id Module::rootOf(Id pointer) const {
    const auto found = roots_.find(pointer);
    return found != roots_.end() ? found->second : pointer;
}

Id Module::partOf(Id whole, std::uint32_t index, std::uint32_t& offset) const {
    const Type& outer = type(whole);
    if (outer.op != spv::OpTypeStruct) {
        offset += std::min(index, outer.count - 1) * type(outer.element).size;
        return outer.element;
    }
    for (std::uint32_t earlier = 0; earlier < index; ++earlier) offset += type(outer.members[earlier]).size;
    return outer.members[index];
}

}  // namespace quadshot::interpreter
