#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/analysis/advice.h"

namespace quadshot {

enum class Lists : std::uint8_t { Short, Whole };

/// Gives the command line that carries out the piece at `index`, or nothing if there is none. `fixCommand` is `quadshot
/// fix` with the scene and its flags. It is empty for a scene that cannot be read again.
std::string commandForAdvice(std::span<const Advice> advice, std::size_t index, std::string_view fixCommand);

/// This holds two tables of advice, numbered as `quadshot fix --advice` takes it.
struct AdviceText {
    std::string plan;
    std::string others;
};

AdviceText writeAdvice(std::span<const Advice> advice, std::string_view fixCommand, Lists lists);

}  // namespace quadshot
