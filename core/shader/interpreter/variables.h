#pragma once

#include <map>
#include <vector>

#include "core/shader/interpreter/graph.h"
#include "core/shader/interpreter/module.h"

namespace quadshot::interpreter {

/// Follows pointers while a shader is translated. No variable is left at run time: each of its scalars is a slot, which
/// holds the value that was last stored there.
class Variables {
public:
    Variables(const Module& module, Graph& graph) : module_(module), graph_(graph) {}

    /// Adds slots that hold zeros, and returns the first.
    std::uint32_t declare(Id id, Id type, Values& slots);
    /// A uniform or an input needs no slots, as it is the same on every path.
    void declareReadOnly(Id id, Id type, const Values& values);
    void alias(Id id, Id pointer) { pointers_[id] = pointers_.at(pointer); }
    /// Makes `id` point to a part of what `pointer` points to.
    void access(Id id, Id pointer, const Values& indices);

    Values load(Id pointer, const Values& slots);
    void store(Id pointer, const Values& values, Values& slots);
    /// Marks the slots of a whole variable, unless it is read-only.
    void mark(Id variable, std::vector<bool>& marks) const;

private:
    struct Pointer {
        Id type = 0;
        bool isReadOnly = false;
        /// It points to one of these places, and `choice` says to which.
        std::vector<std::uint32_t> places;
        Value choice = zero;
    };

    void indexAtRunTime(Pointer& pointer, Value index);

    const Module& module_;
    Graph& graph_;
    std::map<Id, Pointer> pointers_;
    Values readOnly_;
};

}  // namespace quadshot::interpreter
