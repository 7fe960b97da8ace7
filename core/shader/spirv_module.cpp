#include "core/shader/spirv_module.h"

#include <algorithm>
#include <set>

#include "core/base/invariant.h"

namespace quadshot {
namespace {

/// It is 0 for an instruction whose result nothing here looks up.
std::uint32_t resultOf(const SpirvModule::Instruction& instruction) {
    const spv::Op op = instruction.op;
    if (op == spv::OpLabel || (op >= spv::OpTypeVoid && op <= spv::OpTypeFunction)) return instruction[0];
    const bool isArithmetic = op >= spv::OpConvertFToU && op <= spv::OpFUnordGreaterThanEqual;
    const bool isIndexed = op == spv::OpConstant || op == spv::OpVariable || op == spv::OpLoad || op == spv::OpFunction;
    return isArithmetic || isIndexed ? instruction[1] : 0;
}

}  // namespace

std::string SpirvModule::Instruction::textFrom(std::size_t index) const {
    const auto bytes = std::as_bytes(operands.subspan(index));
    const std::string text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return text.substr(0, text.find('\0'));
}

SpirvModule::SpirvModule(std::span<const std::uint32_t> words) {
    constexpr std::size_t headerWords = 5;
    QUADSHOT_ASSERT(words.size() >= headerWords);
    definitions_.resize(words[3]);
    for (words = words.subspan(headerWords); !words.empty();) {
        const std::size_t length = words[0] >> spv::WordCountShift;
        QUADSHOT_ASSERT(length > 0 && length <= words.size());
        const Instruction instruction{static_cast<spv::Op>(words[0] & spv::OpCodeMask), words.subspan(1, length - 1)};
        if (const std::uint32_t id = resultOf(instruction); id != 0) definitions_.at(id) = instructions_.size();
        if (instruction.op == spv::OpEntryPoint) main_ = instruction[1];
        instructions_.push_back(instruction);
        words = words.subspan(length);
    }
}

SpirvModule::Instructions SpirvModule::bodyOf(std::uint32_t function) const {
    const Instructions rest = instructions().subspan(indexOf(function));
    return {rest.begin(), std::ranges::find(rest, spv::OpFunctionEnd, &Instruction::op)};
}

std::vector<std::pair<std::uint32_t, SpirvModule::Instructions>> SpirvModule::calleesFirst() const {
    std::vector<std::pair<std::uint32_t, Instructions>> ordered;
    // Each open function is kept with what is left of its body, as a long chain of calls would overflow the stack.
    std::vector<std::pair<std::uint32_t, Instructions>> open{{main_, bodyOf(main_)}};
    std::set<std::uint32_t> seen{main_};
    while (!open.empty()) {
        auto& [function, rest] = open.back();
        const auto call = std::ranges::find(rest, spv::OpFunctionCall, &Instruction::op);
        if (call == rest.end()) {
            ordered.emplace_back(function, bodyOf(function));
            open.pop_back();
            continue;
        }
        const std::uint32_t callee = (*call)[2];
        rest = {call + 1, rest.end()};
        if (seen.insert(callee).second) open.emplace_back(callee, bodyOf(callee));
    }
    return ordered;
}

}  // namespace quadshot
