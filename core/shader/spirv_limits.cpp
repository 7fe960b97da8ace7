#include "core/shader/spirv_limits.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <map>
#include <optional>

#include "core/base/limits.h"

namespace quadshot {
namespace {

constexpr double endlessRounds = std::numeric_limits<double>::infinity();

/// Counts how many scalars each type has.
std::map<std::uint32_t, double> typeSizesOf(const SpirvModule& module) {
    std::map<std::uint32_t, double> sizes;
    for (const SpirvModule::Instruction& type : module.instructions()) {
        if (type.op < spv::OpTypeVoid || type.op > spv::OpTypeStruct) continue;
        double size = type.op == spv::OpTypeStruct ? 0 : 1;
        if (type.op == spv::OpTypeVector || type.op == spv::OpTypeMatrix) size = sizes[type[1]] * type[2];
        if (type.op == spv::OpTypeArray) size = sizes[type[1]] * module.lengthOf(type);
        if (type.op == spv::OpTypeStruct) {
            for (const std::uint32_t member : type.operands.subspan(1)) size += sizes[member];
        }
        sizes[type[0]] = size;
    }
    return sizes;
}

std::optional<double> constantOf(const SpirvModule& module, std::uint32_t id) {
    const SpirvModule::Instruction& constant = module.definitionOf(id);
    if (constant.op != spv::OpConstant) return std::nullopt;
    const SpirvModule::Instruction& type = module.definitionOf(constant[0]);
    if (type.op == spv::OpTypeFloat) return std::bit_cast<float>(constant[2]);
    return type[2] != 0 ? std::bit_cast<std::int32_t>(constant[2]) : static_cast<double>(constant[2]);
}

/// It is 1 for a test that a rising counter ends, -1 for one that a falling counter ends, and otherwise 0.
int directionOf(spv::Op test) {
    switch (test) {
        case spv::OpSLessThan:
        case spv::OpSLessThanEqual:
        case spv::OpFOrdLessThan:
        case spv::OpFOrdLessThanEqual: return 1;
        case spv::OpSGreaterThan:
        case spv::OpSGreaterThanEqual:
        case spv::OpFOrdGreaterThan:
        case spv::OpFOrdGreaterThanEqual: return -1;
        default: return 0;
    }
}

/// Gives what the loop's last statement adds to the counter. It is 0 unless nothing else in the loop changes the
/// counter.
double stepOf(const SpirvModule& module, SpirvModule::Instructions loop, std::uint32_t counter) {
    const auto changesCounter = [&](const SpirvModule::Instruction& each) {
        if (each.op == spv::OpStore) return each[0] == counter;
        return (each.op == spv::OpFunctionCall || each.op == spv::OpExtInst) &&
               std::ranges::find(each.operands, counter) != each.operands.end();
    };
    const SpirvModule::Instruction& store = loop[loop.size() - 2];
    if (store.op != spv::OpStore || store[0] != counter || std::ranges::count_if(loop, changesCounter) != 1) return 0;
    const SpirvModule::Instruction& sum = module.definitionOf(store[1]);
    const SpirvModule::Instruction& load = module.definitionOf(sum[2]);
    if (load.op != spv::OpLoad || load[2] != counter) return 0;
    const double step = constantOf(module, sum[3]).value_or(0);
    if (sum.op == spv::OpIAdd || sum.op == spv::OpFAdd) return step;
    return sum.op == spv::OpISub || sum.op == spv::OpFSub ? -step : 0;
}

/// Gives an upper bound on the rounds of `for (i = A; i < B; i += C)`, the one form of loop that WebGL 1 allows. `at`
/// is the index of the loop's OpLoopMerge, around which glslang always lays that form out in the same way.
double roundsOf(const SpirvModule& module, std::size_t at) {
    const SpirvModule::Instructions all = module.instructions();
    const std::size_t end = module.indexOf(all[at][0]);
    constexpr std::size_t shortestLoop = 12;
    if (end < at + shortestLoop || module.indexOf(all[at][1]) + 5 != end) return endlessRounds;
    const auto& start = all[at - 3];
    const auto& load = all[at + 3];
    const auto& test = all[at + 4];
    const auto& branch = all[at + 5];
    const std::uint32_t counter = start[0];
    if (start.op != spv::OpStore || module.definitionOf(counter)[2] != spv::StorageClassFunction ||
        module.definitionOf(counter).op != spv::OpVariable || load.op != spv::OpLoad || load[2] != counter ||
        test[2] != load[1] || branch.op != spv::OpBranchConditional || branch[0] != test[1] || branch[2] != all[at][0])
        return endlessRounds;
    const std::optional<double> first = constantOf(module, start[1]);
    const std::optional<double> last = constantOf(module, test[3]);
    const double step = stepOf(module, all.subspan(at, end - at), counter);
    if (!first || !last || !(step * directionOf(test.op) > 0)) return endlessRounds;
    // Far from 0, a float is not moved by a small step, and an int wraps round.
    const double reach = std::max(std::abs(*first), std::abs(*last));
    if (!(reach < std::abs(step) * 1e5 && reach + std::abs(step) < 1e9)) return endlessRounds;
    constexpr double roomForRounding = 1.01;
    return std::max((*last - *first) / step, 0.0) * roomForRounding + 1;
}

}  // namespace

void checkShaderSize(const SpirvModule& module, const SourceLocation& location) {
    std::map<std::uint32_t, double> typeSizes = typeSizesOf(module);
    const auto sizeOf = [&](const SpirvModule::Instruction& each) {
        if (each.op == spv::OpVariable) return typeSizes[module.typeOf(each)];
        // A load of a whole array or struct is a copy of each vector in it.
        return each.op == spv::OpLoad ? std::max(typeSizes[each[0]] / 4, 1.0) : 1.0;
    };
    double globals = 0;
    for (const SpirvModule::Instruction& each : module.instructions()) {
        if (each.op == spv::OpVariable && each[2] != spv::StorageClassFunction) globals += sizeOf(each);
    }
    std::map<std::uint32_t, double> sizes;
    for (const auto& [function, body] : module.calleesFirst()) {
        double& size = sizes[function];
        for (const SpirvModule::Instruction& each : body)
            size += each.op == spv::OpFunctionCall ? sizes[each[2]] : sizeOf(each);
        limits::inlinedShader.check(globals + size, location);
    }
}

bool isKnownToEnd(const SpirvModule& module) {
    std::map<std::uint32_t, double> totals;
    for (const auto& [function, body] : module.calleesFirst()) {
        double& total = totals[function];
        // Each open loop has the label that ends it, and how often its body runs.
        std::vector<std::pair<std::uint32_t, double>> open{{0, 1}};
        std::size_t at = module.indexOf(function);
        for (const SpirvModule::Instruction& each : body) {
            if (each.op == spv::OpLabel && each[0] == open.back().first) open.pop_back();
            if (each.op == spv::OpFunctionCall) total += open.back().second * totals[each[2]];
            if (each.op == spv::OpLoopMerge)
                total += open.emplace_back(each[0], open.back().second * roundsOf(module, at)).second;
            if (!limits::shaderRounds.allows(total)) return false;
            ++at;
        }
    }
    return true;
}

}  // namespace quadshot
