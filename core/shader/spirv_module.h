#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <glslang/SPIRV/spirv.hpp>

namespace quadshot {

/// This holds the instructions of what glslang made, with an index of their results. It borrows the words.
class SpirvModule {
public:
    struct Instruction {
        spv::Op op = spv::OpNop;
        /// These are the words after the first.
        std::span<const std::uint32_t> operands{};

        std::uint32_t operator[](std::size_t index) const { return index < operands.size() ? operands[index] : 0; }
        std::string textFrom(std::size_t index) const;
    };
    using Instructions = std::span<const Instruction>;

    explicit SpirvModule(std::span<const std::uint32_t> words);

    Instructions instructions() const { return instructions_; }
    std::size_t idCount() const { return definitions_.size(); }
    /// Gives the instruction that gives an id, or an OpNop.
    const Instruction& definitionOf(std::uint32_t id) const { return instructions_[indexOf(id)]; }
    std::size_t indexOf(std::uint32_t id) const { return id < definitions_.size() ? definitions_[id] : 0; }
    /// Gives the type that an OpVariable points to.
    std::uint32_t typeOf(const Instruction& variable) const { return definitionOf(variable[0])[2]; }
    /// Gives the length of an OpTypeArray.
    std::uint32_t lengthOf(const Instruction& array) const { return definitionOf(array[2])[2]; }
    /// Gives each function's id and instructions. A function comes after all that it calls, so main is the last.
    std::vector<std::pair<std::uint32_t, Instructions>> calleesFirst() const;

private:
    Instructions bodyOf(std::uint32_t function) const;

    std::vector<Instruction> instructions_{1};
    std::vector<std::size_t> definitions_;
    std::uint32_t main_ = 0;
};

}  // namespace quadshot
