#include "core/shader/interpreter/schedule.h"

#include <algorithm>
#include <functional>
#include <limits>
#include <utility>

#include "core/base/limits.h"

namespace quadshot::interpreter {
namespace {

/// This is roughly an operation's time, in additions.
int costOf(Op op) {
    switch (op) {
        case Op::Divide:
        case Op::Sqrt: return 3;
        case Op::Sin:
        case Op::Cos:
        case Op::Exp2:
        case Op::Log2:
        case Op::Sample:
        case Op::Fetch: return 8;
        default: return 1;
    }
}

class Scheduler {
public:
    Scheduler(const Graph& graph, const Values& outputs)
        : graph_(graph), nodes_(graph.nodes()), outputs_(outputs), facts_(nodes_.size()) {}

    Code run() {
        for (const Value output : outputs_) keep(output);
        for (Value value = 0; value < nodes_.size(); ++value) {
            if (nodes_[value].op == Op::LoopEnd || nodes_[value].op == Op::LoopStart) keep(value);
        }
        chooseGuards();
        findWhatVaries();
        findLastUses();
        forEachLive([&](Value value, const Node& node) {
            if (node.isHoisted) writeHoisted(value);
        });
        forEachLive([&](Value value, const Node& node) {
            if (!node.isHoisted) write(value);
        });
        enterGuard(allOnes);
        for (const Value output : outputs_) code_.outputs.push_back(facts_[output].place);
        return std::move(code_);
    }

private:
    static constexpr Value never = std::numeric_limits<Value>::max();

    struct Facts {
        bool isLive = false;
        bool varies = false;
        /// For a guard, this is the cost of the nodes that it guards.
        int guardedCost = 0;
        /// The register is free after this node. It is 0 if only hoisted nodes read it.
        Value lastUse = 0;
        /// For a LoopStart, this is its LoopEnd, and the index of its first instruction.
        Value loopEnd = 0;
        std::size_t firstInstruction = 0;
        Register place{};
    };

    template <typename Visit>
    void forEachLive(Visit visit) const {
        for (Value value = 0; value < nodes_.size(); ++value) {
            if (facts_[value].isLive) visit(value, nodes_[value]);
        }
    }

    template <typename Visit>
    void forEachOperand(const Node& node, Visit visit) const {
        for (const Value operand : node.operands) visit(operand);
        if (node.op != Op::Pick) return;
        for (const Value element : graph_.tables()[node.immediate]) visit(element);
    }

    template <typename Visit>
    void forEachPhi(Value loopStart, Visit visit) const {
        for (Value phi = loopStart - 1; nodes_[phi].op == Op::Phi; --phi) {
            if (facts_[phi].isLive) visit(phi, nodes_[phi].operands[1]);
        }
    }

    void keep(Value root) {
        for (Values open{root}; !open.empty();) {
            const Value value = open.back();
            open.pop_back();
            if (std::exchange(facts_[value].isLive, true)) continue;
            forEachOperand(nodes_[value], [&](Value operand) { open.push_back(operand); });
        }
    }

    /// Returns the mask whose test can skip the node, or `allOnes`.
    Value guardOf(const Node& node) const {
        constexpr int costWorthATest = 6;
        // A derivative reads lanes outside its guard, and what a skipped node leaves there depends on earlier batches.
        return facts_[node.guard].guardedCost >= costWorthATest && !code_.hasDerivatives ? node.guard : allOnes;
    }

    void chooseGuards() {
        forEachLive([&](Value, const Node& node) {
            facts_[node.guard].guardedCost += costOf(node.op);
            code_.hasDerivatives |= node.op == Op::DerivativeX || node.op == Op::DerivativeY;
        });
        Values guards;
        forEachLive([&](Value, const Node& node) { guards.push_back(guardOf(node)); });
        for (const Value guard : guards) keep(guard);
    }

    void findWhatVaries() {
        std::vector<Values> readers(nodes_.size());
        Values open;
        forEachLive([&](Value value, const Node& node) {
            if (node.op == Op::Attribute || node.op == Op::Interpolate) open.push_back(value);
            forEachOperand(node, [&](Value operand) {
                if (!nodes_[operand].isHoisted) readers[operand].push_back(value);
            });
        });
        while (!open.empty()) {
            const Value value = open.back();
            open.pop_back();
            if (!std::exchange(facts_[value].varies, true))
                open.insert(open.end(), readers[value].begin(), readers[value].end());
        }
    }

    void findLastUses() {
        forEachLive([&](Value value, const Node& node) {
            if (node.op == Op::LoopEnd) facts_[node.immediate].loopEnd = value;
        });
        Values openLoops;
        const auto use = [&](Value used, Value at) {
            // What a loop reads from before it must last through every turn.
            const auto outermost = std::ranges::upper_bound(openLoops, used);
            if (outermost != openLoops.end()) at = facts_[*outermost].loopEnd;
            facts_[used].lastUse = std::max(facts_[used].lastUse, at);
        };
        forEachLive([&](Value value, const Node& node) {
            if (node.isHoisted) return;
            if (node.op == Op::Phi) return use(node.operands[0], value);
            forEachOperand(node, [&](Value operand) { use(operand, value); });
            use(guardOf(node), value);
            if (node.op == Op::LoopStart) openLoops.push_back(value);
            if (node.op != Op::LoopEnd) return;
            forEachPhi(node.immediate, [&](Value phi, Value next) {
                use(phi, value);
                use(next, value);
            });
            openLoops.pop_back();
        });
        for (const Value output : outputs_) facts_[output].lastUse = never;
        forEachLive([&](Value value, const Node& node) {
            const Value last = facts_[value].lastUse;
            if (!node.isHoisted && last != never && last > value) endings_.emplace_back(last, value);
        });
        std::ranges::sort(endings_, std::greater());
    }

    Register allocate(bool varies) {
        std::vector<Register>& free = free_[varies ? 1 : 0];
        if (!free.empty()) {
            const Register reused = free.back();
            free.pop_back();
            return reused;
        }
        const Register made{code_.registerWords, varies ? ~0U : 0U};
        // The extra step keeps registers from lying a multiple of 4 KiB apart, which CPUs confuse.
        code_.registerWords += varies ? batchSize + batchStep : batchStep;
        limits::shaderValues.check(code_.registerWords / batchSize, graph_.location());
        return made;
    }

    void releaseUpTo(Value position) {
        for (; !endings_.empty() && endings_.back().first <= position; endings_.pop_back()) {
            const Register place = facts_[endings_.back().second].place;
            free_[place.varies() ? 1 : 0].push_back(place);
        }
    }

    Instruction instructionOf(Value value) {
        const Node& node = nodes_[value];
        Instruction made{node.op == Op::Phi ? Op::Copy : node.op, node.immediate, facts_[value].place};
        for (std::size_t i = 0; i < (node.op == Op::Phi ? 1 : 3); ++i)
            made.operands[i] = facts_[node.operands[i]].place;
        if (node.op != Op::Pick) return made;
        made.immediate = static_cast<Word>(code_.tables.size());
        std::vector<Register>& table = code_.tables.emplace_back();
        for (const Value element : graph_.tables()[node.immediate]) table.push_back(facts_[element].place);
        return made;
    }

    void writeHoisted(Value value) {
        facts_[value].place = allocate(false);
        code_.prologue.push_back(instructionOf(value));
        if (facts_[value].lastUse != 0) code_.hoisted.push_back(facts_[value].place);
    }

    std::size_t writeJumpIfNone(Value mask) {
        code_.body.push_back({.op = Op::JumpIfNone, .operands = {facts_[mask].place}});
        return code_.body.size() - 1;
    }

    void landHere(std::size_t jump) { code_.body[jump].immediate = static_cast<Word>(code_.body.size()); }

    void enterGuard(Value guard) {
        if (guard == openGuard_) return;
        if (openGuard_ != allOnes) landHere(openJump_);
        if (guard != allOnes) openJump_ = writeJumpIfNone(guard);
        openGuard_ = guard;
    }

    void writeLoopEnd(const Node& node) {
        const std::size_t exit = writeJumpIfNone(node.operands[0]);
        forEachPhi(node.immediate, [&](Value phi, Value next) {
            if (phi != next) code_.body.push_back({.result = facts_[phi].place, .operands = {facts_[next].place}});
        });
        code_.body.push_back({.op = Op::Repeat,
                              .immediate = static_cast<Word>(facts_[node.immediate].firstInstruction),
                              .rounds = nodes_[node.immediate].immediate});
        landHere(exit);
    }

    void write(Value value) {
        const Node& node = nodes_[value];
        enterGuard(guardOf(node));
        // An instruction reads a lane before it writes it, so its result can take an operand's register.
        releaseUpTo(value);
        if (node.op == Op::LoopStart) {
            facts_[value].firstInstruction = code_.body.size();
        } else if (node.op == Op::LoopEnd) {
            writeLoopEnd(node);
        } else {
            facts_[value].place = allocate(facts_[value].varies);
            code_.body.push_back(instructionOf(value));
        }
    }

    const Graph& graph_;
    const std::vector<Node>& nodes_;
    const Values& outputs_;
    std::vector<Facts> facts_;
    /// Each pair is a last use and the value, with the earliest at the back.
    std::vector<std::pair<Value, Value>> endings_;
    std::array<std::vector<Register>, 2> free_;
    Value openGuard_ = allOnes;
    std::size_t openJump_ = 0;
    Code code_;
};

}  // namespace

Code schedule(const Graph& graph, const Values& outputs) {
    return Scheduler(graph, outputs).run();
}

}  // namespace quadshot::interpreter
