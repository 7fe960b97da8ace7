#include "core/shader/interpreter/graph.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/base/limits.h"

namespace quadshot::interpreter {

Graph::Graph(Evaluate evaluate, SourceLocation location) : evaluate_(evaluate), location_(std::move(location)) {
    constant(0);
    constant(~Word{0});
}

std::size_t Graph::KeyHash::operator()(const Key& key) const {
    std::size_t hash = 0;
    for (const std::uint32_t part : key) hash = hash * 0x9E3779B1U + part;
    return hash;
}

void Graph::spend(std::size_t work) {
    spent_ += work;
    limits::shaderOperations.check(spent_, location_);
}

Value Graph::append(const Node& node) {
    spend(1);
    nodes_.push_back(node);
    return static_cast<Value>(nodes_.size() - 1);
}

bool Graph::implies(Value mask, Value wider) const {
    // A branch's mask is that of the enclosing one and a condition. Giving up early costs only a repeated node.
    constexpr int levelsSearched = 16;
    for (int level = 0; level < levelsSearched && mask != wider; ++level) {
        if (nodes_[mask].op != Op::And && nodes_[mask].op != Op::AndNot) break;
        mask = nodes_[mask].operands[0];
    }
    return mask == wider || wider == allOnes;
}

Value Graph::share(Node node) {
    node.guard = node.isHoisted ? allOnes : guard_;
    const auto [a, b, c] = node.operands;
    const auto [entry, isNew] = known_.try_emplace({static_cast<std::uint32_t>(node.op), a, b, c, node.immediate});
    if (isNew || !implies(node.guard, nodes_[entry->second].guard)) entry->second = append(node);
    return entry->second;
}

Value Graph::constant(Word bits) {
    return share({.op = Op::Constant, .immediate = bits, .isHoisted = true});
}

std::optional<Word> Graph::constantOf(Value value) const {
    return nodes_[value].op == Op::Constant ? std::optional(nodes_[value].immediate) : std::nullopt;
}

Value Graph::input(Op op, Word index) {
    return share({.op = op, .immediate = index, .isHoisted = op == Op::Uniform});
}

Value Graph::multiplyAdd(Value a, Value b, Value added) {
    // A blur is little else than sums of weighted texels.
    for (const auto& [factor, weight] : {std::pair(a, b), std::pair(b, a)}) {
        if (nodes_[factor].op != Op::Channel) continue;
        const auto [texel, shift, unused] = nodes_[factor].operands;
        return share({.op = Op::AddChannel, .operands = {texel, weight, added}, .immediate = nodes_[shift].immediate});
    }
    return apply(Op::MultiplyAdd, a, b, added);
}

std::optional<Value> Graph::factored(Value a, Value b) {
    const auto factorsOf = [&](Value product) {
        const auto [first, second, unused] = nodes_[product].operands;
        return constantOf(first) ? std::pair(second, first) : std::pair(first, second);
    };
    if (nodes_[a].op != Op::Multiply || nodes_[b].op != Op::Multiply) return std::nullopt;
    const auto [shared, first] = factorsOf(a);
    const auto [other, second] = factorsOf(b);
    if (shared != other || !constantOf(first) || !constantOf(second)) return std::nullopt;
    return apply(Op::Multiply, shared, apply(Op::Add, first, second));
}

std::optional<Value> Graph::simplifiedSum(Value a, Value b) {
    // Mesa takes out a shared factor, and noise such as that of dot(vec2(x), seed) depends on how the sum rounds.
    if (const std::optional<Value> product = factored(a, b)) return product;
    for (const auto& [term, other] : {std::pair(a, b), std::pair(b, a)}) {
        if (other == zero) return term;
        const Node node = nodes_[term];
        if (node.op == Op::Multiply && !node.isHoisted) return multiplyAdd(node.operands[0], node.operands[1], other);
    }
    return std::nullopt;
}

std::optional<Value> Graph::simplifiedUnion(Value a, Value b) const {
    for (const auto& [taken, other] : {std::pair(a, b), std::pair(b, a)}) {
        if (other == zero || taken == allOnes) return taken;
        // The two sides of a branch join to the mask that they came from.
        if (nodes_[other].op != Op::AndNot) continue;
        const auto& [before, condition, unused] = nodes_[other].operands;
        if (before == allOnes && taken == condition) return before;
        if (nodes_[taken].op == Op::And && nodes_[taken].operands == nodes_[other].operands) return before;
    }
    return std::nullopt;
}

std::optional<Value> Graph::simplified(Op op, Value a, Value b, Value c) {
    const auto isOne = [&](Value value) { return constantOf(value) == std::bit_cast<Word>(1.F); };
    const auto when = [](bool holds, Value value) { return holds ? std::optional(value) : std::nullopt; };
    switch (op) {
        case Op::Add: return simplifiedSum(a, b);
        case Op::Or: return simplifiedUnion(a, b);
        case Op::Subtract: return when(b == zero, a);
        case Op::Divide: return when(isOne(b), a);
        case Op::Multiply:
            // Mesa too takes a product with a constant 0 to be 0, even if the other factor is not finite.
            if (a == zero || b == zero) return zero;
            return isOne(a) ? b : when(isOne(b), a);
        case Op::And:
            if (a == zero || b == zero) return zero;
            return a == allOnes ? b : when(b == allOnes, a);
        case Op::AndNot: return a == zero || b == allOnes ? zero : when(b == zero, a);
        case Op::Select: return a == zero ? c : when(a == allOnes || b == c, b);
        case Op::DerivativeX:
        case Op::DerivativeY: return when(nodes_[a].isHoisted, zero);
        default: return std::nullopt;
    }
}

Value Graph::apply(Op op, Value a, Value b, Value c) {
    const std::array operands{a, b, c};
    const auto isConstant = [&](Value value) { return nodes_[value].op == Op::Constant; };
    if (isArithmetic(op) && std::ranges::all_of(operands, isConstant))
        return constant(evaluate_(op, nodes_[a].immediate, nodes_[b].immediate, nodes_[c].immediate));
    if (const std::optional<Value> simpler = simplified(op, a, b, c)) return *simpler;
    const bool isHoisted = std::ranges::all_of(operands, [&](Value value) { return nodes_[value].isHoisted; });
    return share({.op = op, .operands = operands, .isHoisted = isHoisted});
}

Value Graph::applyEverywhere(Op op, Value a, Value b, Value c) {
    const Value guard = std::exchange(guard_, allOnes);
    const Value result = apply(op, a, b, c);
    guard_ = guard;
    return result;
}

Value Graph::pick(Value index, const Values& table) {
    if (const std::optional<Word> known = constantOf(index))
        return table[std::min<std::size_t>(*known, table.size() - 1)];
    spend(table.size());
    const auto isHoisted = [&](Value value) { return nodes_[value].isHoisted; };
    tables_.push_back(table);
    return share({.op = Op::Pick,
                  .operands = {index, zero, zero},
                  .immediate = static_cast<Word>(tables_.size() - 1),
                  .isHoisted = isHoisted(index) && std::ranges::all_of(table, isHoisted)});
}

Value Graph::addPhi(Value first) {
    return append({.op = Op::Phi, .operands = {first, zero, zero}});
}

Value Graph::startLoop() {
    return append({.op = Op::LoopStart});
}

void Graph::setNext(Value phi, Value next) {
    // The Phis of a loop change one after another, so none may read another.
    if (next != phi && nodes_[next].op == Op::Phi) next = append({.op = Op::Copy, .operands = {next, zero, zero}});
    nodes_[phi].operands[1] = next;
}

void Graph::endLoop(Value start, Value repeats, Word rounds) {
    nodes_[start].immediate = rounds;
    append({.op = Op::LoopEnd, .operands = {repeats, zero, zero}, .immediate = start});
}

}  // namespace quadshot::interpreter
