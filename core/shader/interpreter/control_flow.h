#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/shader/interpreter/expressions.h"
#include "core/shader/interpreter/variables.h"

namespace quadshot::interpreter {

/// A path holds the lanes that reach a point of the shader, and what their variables hold there.
struct Path {
    Value mask = allOnes;
    Values slots{};
};

/// Walks a shader's functions and blocks, and turns branches into masks. It inlines every call, and unrolls a loop for
/// as long as its turns are known.
class ControlFlow {
public:
    ControlFlow(const Module& module, Graph& graph, Expressions& expressions, Variables& variables)
        : module_(module), graph_(graph), expressions_(expressions), variables_(variables) {}

    /// Runs `main` from a path that has the global variables. The lanes that it discards leave the mask.
    void runEntry(Path& path);
    /// This leaves out the rounds inside loops that stay loops.
    Word unrolledRounds() const { return unrolledRounds_; }

private:
    /// A frame is one call of a function.
    struct Frame {
        const Function& function;
        /// These paths wait at the start of a block. Those that have returned wait after the last.
        std::map<std::size_t, Path> waiting{};

        std::size_t end() const { return function.blocks.size(); }
        std::optional<Path> take(std::size_t block);
    };

    /// This says what the blocks of a loop can do.
    struct LoopEffects {
        std::vector<bool> writtenSlots;
        bool returns = false;
    };

    Values call(Id id, Path& path);
    void runBlocks(Frame& frame, std::size_t first, std::size_t end);
    void runBlock(Frame& frame, const Block& block, Path path);
    void runStatement(const Statement& statement, Path& path);
    void runCall(const Statement& statement, Path& path);
    void runModf(const Statement& statement, Path& path);
    void leave(Frame& frame, const Block& block, Path path);
    void leaveBySwitch(Frame& frame, const Block& block, const Path& path);
    void branch(Frame& frame, const Block& from, Id label, Path path);
    void join(Frame& frame, std::size_t block, Path path);

    void runLoop(Frame& frame, std::size_t header, Path path);
    /// Returns the path that goes round again, if any can.
    std::optional<Path> runTurn(Frame& frame, std::size_t header, Path path);
    void keepAsLoop(Frame& frame, std::size_t header, const Path& entry);
    LoopEffects effectsOf(const Frame& frame, std::size_t header, std::size_t slotCount);
    Path withPhis(Path path, const std::vector<bool>& writtenSlots);
    void setNext(const Path& phis, const Path& next, const std::vector<bool>& writtenSlots);

    const Module& module_;
    Graph& graph_;
    Expressions& expressions_;
    Variables& variables_;
    std::size_t globalSlots_ = 0;
    std::size_t discards_ = 0;
    Word unrolledRounds_ = 0;
    int depth_ = 0;
};

}  // namespace quadshot::interpreter
