#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/shader/interpreter/code.h"

namespace quadshot::interpreter {

/// A value is the index of a node.
using Value = std::uint32_t;
using Values = std::vector<Value>;

/// Every graph starts with these two constants. `zero` is also false, and stands for an operand that is not used.
constexpr Value zero = 0;
constexpr Value allOnes = 1;

/// A Phi is its first operand in a loop's first turn, and then its second. A LoopEnd repeats while a lane of its
/// operand is true, and its immediate is its LoopStart, which the loop's Phis come straight before. A LoopStart's
/// immediate is the rounds of a turn.
struct Node {
    Op op = Op::Constant;
    std::array<Value, 3> operands{};
    Word immediate = 0;
    /// Nothing reads the result in a lane where this is false.
    Value guard = allOnes;
    /// It is the same for a whole draw.
    bool isHoisted = false;
};

/// A graph holds scalar operations in the order of running, each assigned once. It folds constants and shares equal
/// nodes as it grows.
class Graph {
public:
    Graph(Evaluate evaluate, SourceLocation location);

    Value constant(Word bits);
    std::optional<Word> constantOf(Value value) const;
    Value apply(Op op, Value a, Value b = zero, Value c = zero);
    /// `op` is one of the operations from Uniform to Flat.
    Value input(Op op, Word index);
    /// An index outside the table gives its last element.
    Value pick(Value index, const Values& table);

    /// Later nodes get this guard.
    void setGuard(Value mask) { guard_ = mask; }
    /// The result has no guard, so it can be a mask, or can join the values of two branches.
    Value applyEverywhere(Op op, Value a, Value b, Value c = zero);

    Value addPhi(Value first);
    Value startLoop();
    void setNext(Value phi, Value next);
    /// One turn counts as `rounds`, as it includes those of the unrolled loops in it.
    void endLoop(Value start, Value repeats, Word rounds);

    /// Counts work towards the limit on a shader's size.
    void spend(std::size_t work);
    std::size_t spent() const { return spent_; }

    const std::vector<Node>& nodes() const { return nodes_; }
    const std::vector<Values>& tables() const { return tables_; }
    const SourceLocation& location() const { return location_; }

private:
    using Key = std::array<std::uint32_t, 5>;
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };

    Value append(const Node& node);
    Value share(Node node);
    bool implies(Value mask, Value wider) const;
    std::optional<Value> simplified(Op op, Value a, Value b, Value c);
    std::optional<Value> factored(Value a, Value b);
    Value multiplyAdd(Value a, Value b, Value added);
    std::optional<Value> simplifiedSum(Value a, Value b);
    std::optional<Value> simplifiedUnion(Value a, Value b) const;

    Evaluate evaluate_;
    SourceLocation location_;
    std::vector<Node> nodes_;
    std::vector<Values> tables_;
    std::unordered_map<Key, Value, KeyHash> known_;
    Value guard_ = allOnes;
    std::size_t spent_ = 0;
};

}  // namespace quadshot::interpreter
