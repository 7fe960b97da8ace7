#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/scene/effect/effect_file.h"

namespace quadshot {

struct ShaderLine {
    std::string text;
    /// This is the line's place in the .effect file. A line of another file has the number of its #include.
    int number = 0;
};

/// Gives the block and the function that "NAME:function" names.
std::pair<std::string, std::string> entryOf(const EffectFile::Pass& pass, ShaderStage stage);

/// Gives the stage's block with its includes put in, each of them once, and with a main that calls its entry function.
std::vector<ShaderLine> linesOfStage(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                     ShaderDialect dialect, const AssetStore& store);

std::string joinedLines(std::span<const ShaderLine> lines);
/// `edited` is what joinedLines() gave, after an edit that has moved no line.
void replaceTexts(std::span<ShaderLine> lines, std::string_view edited);
/// Joins the lines so that a compiler's messages have their numbers.
std::string withLineDirectives(std::span<const ShaderLine> lines);

/// Gives what follows "#word" if the line is that directive.
std::optional<std::string_view> afterDirective(std::string_view line, std::string_view word);

}  // namespace quadshot
