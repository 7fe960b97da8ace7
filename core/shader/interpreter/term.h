#pragma once

#include <bit>
#include <vector>

#include "core/shader/interpreter/graph.h"

namespace quadshot::interpreter {

/// A term is a value of a graph, or a literal, so that formulas can be written as formulas. Its operators work on
/// floats.
class Term {
public:
    Term(Graph& graph, Value value) : graph_(&graph), content_(value) {}
    Term(float literal = 0) : content_(std::bit_cast<Word>(literal)) {}  // NOLINT(google-explicit-constructor)

    static Term bits(Word literal) {
        Term term;
        term.content_ = literal;
        return term;
    }

    Value in(Graph& graph) const { return graph_ != nullptr ? content_ : graph.constant(content_); }
    bool is(float literal) const { return graph_->constantOf(content_) == std::bit_cast<Word>(literal); }

    /// At least one operand must belong to a graph.
    friend Term make(Op op, Term a, Term b, Term c) {
        Graph& graph = *(a.graph_ != nullptr ? a : b.graph_ != nullptr ? b : c).graph_;
        // A braced list fixes the order, so that every compiler numbers the nodes alike.
        const std::array operands{a.in(graph), b.in(graph), c.in(graph)};
        return {graph, graph.apply(op, operands[0], operands[1], operands[2])};
    }

private:
    Graph* graph_ = nullptr;
    /// This is a Value if there is a graph, and else the literal's bits.
    std::uint32_t content_;
};

/// A matrix is its columns, one after another.
using Terms = std::vector<Term>;

constexpr Word signBit = 0x80000000;

inline Term make(Op op, Term a, Term b = {}) {
    return make(op, a, b, {});
}
inline Term operator+(Term a, Term b) {
    return make(Op::Add, a, b);
}
inline Term operator-(Term a, Term b) {
    return make(Op::Subtract, a, b);
}
inline Term operator*(Term a, Term b) {
    return make(Op::Multiply, a, b);
}
inline Term operator/(Term a, Term b) {
    return make(Op::Divide, a, b);
}
inline Term operator-(Term a) {
    return make(Op::Xor, a, Term::bits(signBit));
}
inline Term operator<(Term a, Term b) {
    return make(Op::Less, a, b);
}
inline Term operator<=(Term a, Term b) {
    return make(Op::LessOrEqual, a, b);
}
inline Term operator&(Term a, Term b) {
    return make(Op::And, a, b);
}
inline Term operator|(Term a, Term b) {
    return make(Op::Or, a, b);
}
inline Term operator~(Term a) {
    return make(Op::AndNot, Term::bits(~Word{0}), a);
}
inline Term operator<<(Term a, Word count) {
    return make(Op::ShiftLeft, a, Term::bits(count));
}
inline Term operator>>(Term a, Word count) {
    return make(Op::UnsignedShiftRight, a, Term::bits(count));
}
inline Term choose(Term condition, Term ifTrue, Term ifFalse) {
    return make(Op::Select, condition, ifTrue, ifFalse);
}
inline Term magnitude(Term a) {
    return a & Term::bits(~signBit);
}
inline Term isBelowUnsigned(Term a, Term b) {
    return make(Op::IntLess, make(Op::Xor, a, Term::bits(signBit)), make(Op::Xor, b, Term::bits(signBit)));
}

}  // namespace quadshot::interpreter
