#include "core/shader/interpreter/control_flow.h"

#include <algorithm>
#include <utility>

#include <glslang/SPIRV/GLSL.std.450.h>

#include "core/base/limits.h"

namespace quadshot::interpreter {
namespace {

/// The result of a function is a variable, which goes by the id of its first block.
Id resultOf(const Function& function) {
    return function.blocks.front().label;
}

bool isModf(const Statement& statement) {
    return statement.op == spv::OpExtInst && statement[3] == GLSLstd450Modf;
}

/// Returns the operands that may point to something that the statement writes.
std::span<const Id> writtenBy(const Statement& statement) {
    if (statement.op == spv::OpStore) return statement.operands.subspan(0).first(1);
    if (statement.op == spv::OpFunctionCall) return statement.operands.subspan(3);
    return isModf(statement) ? statement.operands.subspan(5) : std::span<const Id>();
}

}  // namespace

std::optional<Path> ControlFlow::Frame::take(std::size_t block) {
    auto entry = waiting.extract(block);
    return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

void ControlFlow::runEntry(Path& path) {
    globalSlots_ = path.slots.size();
    call(module_.entry, path);
}

Values ControlFlow::call(Id id, Path& path) {
    limits::shaderDepth.check(++depth_, graph_.location());
    Frame frame{module_.functions.at(id)};
    const Function& function = frame.function;
    const std::size_t outerSlots = variables_.declare(resultOf(function), function.resultType, path.slots);
    for (const Statement& local : function.locals) {
        const bool isPhi = local.op == spv::OpPhi;
        variables_.declare(local[1], isPhi ? local[0] : module_.type(local[0]).element, path.slots);
        if (!isPhi && local[3] != 0) variables_.store(local[1], expressions_[local[3]], path.slots);
    }
    const std::size_t discardsBefore = discards_;
    join(frame, 0, path);
    runBlocks(frame, 0, frame.end());

    std::optional<Path> returned = frame.take(frame.end());
    if (discards_ != discardsBefore) path.mask = returned ? returned->mask : zero;
    if (returned) path.slots = std::move(returned->slots);
    graph_.setGuard(path.mask);
    Values result = variables_.load(resultOf(function), path.slots);
    path.slots.resize(outerSlots);
    --depth_;
    return result;
}

void ControlFlow::runBlocks(Frame& frame, std::size_t first, std::size_t end) {
    // A case can fall through to an earlier block, which is then translated once more.
    for (auto next = frame.waiting.lower_bound(first); next != frame.waiting.end() && next->first < end;
         next = frame.waiting.lower_bound(first)) {
        const std::size_t index = next->first;
        Path path = std::move(frame.waiting.extract(next).mapped());
        if (frame.function.blocks[index].loopMerge != 0) {
            runLoop(frame, index, std::move(path));
        } else {
            runBlock(frame, frame.function.blocks[index], std::move(path));
        }
    }
}

void ControlFlow::runBlock(Frame& frame, const Block& block, Path path) {
    graph_.spend(block.statements.size() + path.slots.size() / 64);
    graph_.setGuard(path.mask);
    for (const Statement& statement : std::span(block.statements).first(block.statements.size() - 1))
        runStatement(statement, path);
    leave(frame, block, std::move(path));
}

void ControlFlow::runStatement(const Statement& statement, Path& path) {
    switch (statement.op) {
        case spv::OpLoad:
            return expressions_.set(statement[1], statement[0], variables_.load(statement[2], path.slots));
        case spv::OpPhi: return expressions_.set(statement[1], statement[0], variables_.load(statement[1], path.slots));
        case spv::OpStore: return variables_.store(statement[0], expressions_[statement[1]], path.slots);
        case spv::OpAccessChain: {
            Values indices;
            for (const Id index : statement.operands.subspan(3)) indices.push_back(expressions_[index][0]);
            return variables_.access(statement[1], statement[2], indices);
        }
        case spv::OpFunctionCall: return runCall(statement, path);
        default: return isModf(statement) ? runModf(statement, path) : expressions_.evaluate(statement);
    }
}

void ControlFlow::runCall(const Statement& statement, Path& path) {
    const std::vector<Id>& parameters = module_.functions.at(statement[2]).parameters;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Id argument = statement[3 + i];
        expressions_.alias(parameters[i], argument);
        if (expressions_[argument].empty()) variables_.alias(parameters[i], argument);
    }
    expressions_.set(statement[1], statement[0], call(statement[2], path));
}

void ControlFlow::runModf(const Statement& statement, Path& path) {
    expressions_.evaluate(statement);
    const Values both = expressions_[statement[1]];
    const auto middle = both.begin() + std::ssize(both) / 2;
    variables_.store(statement[5], Values(middle, both.end()), path.slots);
    expressions_.set(statement[1], statement[0], Values(both.begin(), middle));
}

void ControlFlow::leave(Frame& frame, const Block& block, Path path) {
    const Statement& last = block.statements.back();
    switch (last.op) {
        case spv::OpBranch: return branch(frame, block, last[0], std::move(path));
        case spv::OpBranchConditional: {
            const Value condition = expressions_[last[0]][0];
            branch(frame, block, last[1], {graph_.applyEverywhere(Op::And, path.mask, condition), path.slots});
            path.mask = graph_.applyEverywhere(Op::AndNot, path.mask, condition);
            return branch(frame, block, last[2], std::move(path));
        }
        case spv::OpSwitch: return leaveBySwitch(frame, block, path);
        case spv::OpReturnValue:
            variables_.store(resultOf(frame.function), expressions_[last[0]], path.slots);
            [[fallthrough]];
        case spv::OpReturn: return join(frame, frame.end(), std::move(path));
        case spv::OpUnreachable: return;
        default: ++discards_;
    }
}

void ControlFlow::leaveBySwitch(Frame& frame, const Block& block, const Path& path) {
    const Statement& statement = block.statements.back();
    Value rest = path.mask;
    for (std::size_t word = 2; word < statement.operands.size(); word += 2) {
        graph_.spend(path.slots.size() / 64);
        const Value matches =
            graph_.apply(Op::IntEqual, expressions_[statement[0]][0], graph_.constant(statement[word]));
        branch(frame, block, statement[word + 1], {graph_.applyEverywhere(Op::And, rest, matches), path.slots});
        rest = graph_.applyEverywhere(Op::AndNot, rest, matches);
    }
    branch(frame, block, statement[1], {rest, path.slots});
}

void ControlFlow::branch(Frame& frame, const Block& from, Id label, Path path) {
    const std::size_t target = frame.function.blockIndices.at(label);
    for (const Statement& phi : frame.function.blocks[target].statements) {
        if (phi.op != spv::OpPhi) break;
        for (std::size_t word = 2; word < phi.operands.size(); word += 2) {
            if (phi[word + 1] == from.label) variables_.store(phi[1], expressions_[phi[word]], path.slots);
        }
    }
    join(frame, target, std::move(path));
}

void ControlFlow::join(Frame& frame, std::size_t block, Path path) {
    if (path.mask == zero) return;
    const auto found = frame.waiting.find(block);
    if (found == frame.waiting.end()) {
        frame.waiting.emplace(block, std::move(path));
        return;
    }
    Path& joined = found->second;
    for (std::size_t i = 0; i < path.slots.size(); ++i) {
        if (joined.slots[i] != path.slots[i])
            joined.slots[i] = graph_.applyEverywhere(Op::Select, path.mask, path.slots[i], joined.slots[i]);
    }
    joined.mask = graph_.applyEverywhere(Op::Or, joined.mask, path.mask);
}

std::optional<Path> ControlFlow::runTurn(Frame& frame, std::size_t header, Path path) {
    const Block& block = frame.function.blocks[header];
    runBlock(frame, block, std::move(path));
    runBlocks(frame, header + 1, frame.function.blockIndices.at(block.loopMerge));
    return frame.take(header);
}

void ControlFlow::runLoop(Frame& frame, std::size_t header, Path path) {
    // Past this much work, unrolling costs more time than it saves.
    constexpr std::size_t workWorthUnrolling = 60'000;
    limits::shaderDepth.check(++depth_, graph_.location());
    const Value entryMask = path.mask;
    const std::size_t discardsBefore = discards_;
    const auto returnedLanes = [&] {
        return frame.waiting.contains(frame.end()) ? frame.waiting[frame.end()].mask : zero;
    };
    const Value returnedBefore = returnedLanes();

    std::optional<Path> next = std::move(path);
    while (next && next->mask == entryMask && graph_.spent() < workWorthUnrolling) {
        next = runTurn(frame, header, std::move(*next));
        if (next) ++unrolledRounds_;
    }
    if (next) keepAsLoop(frame, header, *next);

    // If no lane can leave in another way, the mask after the loop is the simpler one from before it.
    const auto after = frame.waiting.find(frame.function.blockIndices.at(frame.function.blocks[header].loopMerge));
    if (after != frame.waiting.end() && discards_ == discardsBefore && returnedLanes() == returnedBefore)
        after->second.mask = entryMask;
    --depth_;
}

ControlFlow::LoopEffects ControlFlow::effectsOf(const Frame& frame, std::size_t header, std::size_t slotCount) {
    const Function& function = frame.function;
    LoopEffects effects{std::vector<bool>(slotCount)};
    for (std::size_t index = header; function.blocks[index].label != function.blocks[header].loopMerge; ++index) {
        graph_.spend(function.blocks[index].statements.size());
        for (const Statement& statement : function.blocks[index].statements) {
            for (const Id pointer : writtenBy(statement))
                variables_.mark(module_.rootOf(pointer), effects.writtenSlots);
            if (statement.op == spv::OpFunctionCall) std::fill_n(effects.writtenSlots.begin(), globalSlots_, true);
            effects.returns |= statement.op == spv::OpReturn || statement.op == spv::OpReturnValue;
        }
    }
    variables_.mark(resultOf(function), effects.writtenSlots);
    return effects;
}

Path ControlFlow::withPhis(Path path, const std::vector<bool>& writtenSlots) {
    path.mask = graph_.addPhi(path.mask);
    for (std::size_t i = 0; i < writtenSlots.size(); ++i) {
        if (writtenSlots[i]) path.slots[i] = graph_.addPhi(path.slots[i]);
    }
    return path;
}

void ControlFlow::setNext(const Path& phis, const Path& next, const std::vector<bool>& writtenSlots) {
    graph_.setNext(phis.mask, next.mask);
    for (std::size_t i = 0; i < writtenSlots.size(); ++i) {
        if (writtenSlots[i]) graph_.setNext(phis.slots[i], next.slots[i]);
    }
}

void ControlFlow::keepAsLoop(Frame& frame, std::size_t header, const Path& entry) {
    /// Gathers the lanes that leave for one block, over all turns.
    struct Exit {
        std::size_t block;
        std::optional<Path> earlier{};
        Path phis{};
    };
    const auto [written, returns] = effectsOf(frame, header, entry.slots.size());
    std::vector<Exit> exits{{frame.function.blockIndices.at(frame.function.blocks[header].loopMerge)}};
    if (returns) exits.push_back({frame.end()});
    for (Exit& exit : exits) {
        exit.earlier = frame.take(exit.block);
        exit.phis = frame.waiting[exit.block] = withPhis({zero, entry.slots}, written);
    }
    const Path phis = withPhis(entry, written);
    const Value start = graph_.startLoop();
    const Word roundsOutside = std::exchange(unrolledRounds_, 0);
    const Path next = runTurn(frame, header, phis).value_or(Path{zero, phis.slots});
    setNext(phis, next, written);
    for (const Exit& exit : exits) setNext(exit.phis, frame.waiting.at(exit.block), written);
    graph_.endLoop(start, next.mask, 1 + std::exchange(unrolledRounds_, roundsOutside));
    for (Exit& exit : exits) {
        if (exit.earlier) join(frame, exit.block, std::move(*exit.earlier));
    }
}

}  // namespace quadshot::interpreter
