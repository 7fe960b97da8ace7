#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "core/shader/interpreter/module.h"
#include "core/shader/interpreter/term.h"

namespace quadshot::interpreter {

/// Turns the statements that touch no variable and take no branch into nodes, and keeps the result of each id.
class Expressions {
public:
    Expressions(const Module& module, std::size_t idCount, Graph& graph)
        : module_(module), graph_(graph), results_(idCount) {}

    const Values& operator[](Id id) const { return results_[id].values; }
    void set(Id id, Id type, Values values) { results_[id] = {type, std::move(values)}; }
    void alias(Id id, Id other) { results_[id] = results_[other]; }
    /// Throws an InputError for a statement that GLSL ES 3.00 cannot give.
    void evaluate(const Statement& statement);

private:
    struct Result {
        Id type = 0;
        Values values;
    };

    Terms termsOf(Id id) const;
    const Type& typeOf(Id id) const { return module_.type(results_[id].type); }

    std::optional<Values> rearranged(const Statement& statement);
    std::optional<Terms> computed(const Statement& statement) const;
    std::optional<Terms> partByPart(const Statement& statement) const;
    std::optional<Terms> builtIn(const Statement& statement) const;
    Terms matrixProduct(const Statement& statement) const;
    Terms lookUp(const Statement& statement) const;
    Terms offsetOfLookUp(const Statement& statement) const;

    const Module& module_;
    Graph& graph_;
    std::vector<Result> results_;
};

}  // namespace quadshot::interpreter
