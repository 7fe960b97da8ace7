#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <vector>

#include "core/base/diagnostics.h"
#include "core/shader/spirv_module.h"

namespace quadshot::interpreter {

using Id = std::uint32_t;

/// Where it has a result, its first operand is the type and its second is the id.
using Statement = SpirvModule::Instruction;

struct Type {
    spv::Op op = spv::OpTypeVoid;
    bool isFloat = false;
    /// This counts its scalars. A sampler is one.
    std::uint32_t size = 0;
    /// These describe a vector, a matrix or an array. A pointer's element is what it points to.
    Id element = 0;
    std::uint32_t count = 0;
    std::vector<Id> members{};
    /// It is a sampler2D, which is the only kind that a material can fill.
    bool isPlainSampler = false;
};

struct Block {
    Id label = 0;
    std::vector<Statement> statements{};
    /// If the block starts a loop, this labels the block after that.
    Id loopMerge = 0;
};

/// The blocks of a loop lie together, from its first up to the one after it.
struct Function {
    Id resultType = 0;
    std::vector<Id> parameters{};
    std::vector<Block> blocks{};
    std::map<Id, std::size_t> blockIndices{};
    /// These are its OpVariable and OpPhi statements.
    std::vector<Statement> locals{};
};

/// This is the SPIR-V of one stage, sorted into types, globals, functions and blocks.
class Module {
public:
    Module(const SpirvModule& spirv, SourceLocation location);

    const Type& type(Id id) const { return types_.at(id); }
    /// Returns the type of a member or an element, and adds its place to `offset`.
    Id partOf(Id whole, std::uint32_t index, std::uint32_t& offset) const;
    /// Returns the variable or the parameter that a pointer points into.
    Id rootOf(Id pointer) const;

    Id entry = 0;
    /// These are the constants and the global variables, in order.
    std::vector<Statement> globals;
    std::map<Id, Function> functions;
    std::set<Id> flatVariables;
    /// These are the gl_ variables, by their spv::BuiltIn.
    std::map<std::uint32_t, Id> builtIns;

private:
    void readGlobal(const Statement& statement);
    void readDecoration(const Statement& statement);
    void readType(const Statement& statement);
    void readLocal(const Statement& statement, Function& function);

    const SpirvModule& spirv_;
    SourceLocation location_;
    std::map<Id, Type> types_;
    std::map<Id, Id> roots_;
};

}  // namespace quadshot::interpreter
