#include "core/scene/effect/effect_shader.h"

#include <algorithm>
#include <span>
#include <unordered_map>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

/// Gives what a line of source and the editor's version of it have in common.
std::string normalizedLine(std::string_view line) {
    std::string normalized(line);
    std::erase_if(normalized, [](char character) { return character == ' ' || character == '\t'; });
    for (std::size_t at = 0; (at = normalized.find("texture2D(", at)) != std::string::npos;)
        normalized.erase(at += 7, 2);
    return normalized;
}

/// This stands for "#pragma for i in range(A, B)".
struct ShaderLoop {
    std::string counter;
    int first = 0;
    int end = 0;

    static std::optional<ShaderLoop> of(std::string_view line, const Defines& defines) {
        const std::string_view pragma = afterDirective(line, "pragma").value_or("");
        const std::size_t open = pragma.find('(');
        if (!pragma.starts_with("for ") || open == std::string::npos) return std::nullopt;
        const auto bounds = split(pragma.substr(open + 1, pragma.find(')', open) - open - 1), ',');
        const auto valueOf = [&](std::string_view bound) {
            const auto defined = defines.find(std::string(trimmed(bound)));
            return parseInteger(defined != defines.end() ? std::string_view(defined->second) : bound).value_or(0);
        };
        return ShaderLoop{"{" + std::string(split(trimmed(pragma.substr(4)), ' ')[0]) + "}", valueOf(bounds[0]),
                          valueOf(bounds.back())};
    }

    ShaderLine fill(const ShaderLine& line, int value) const {
        ShaderLine filled{"", line.number};
        std::string_view rest = line.text;
        for (std::size_t at = 0; (at = rest.find(counter)) != std::string::npos;
             rest.remove_prefix(at + counter.size()))
            filled.text.append(rest.substr(0, at)).append(std::to_string(value));
        filled.text.append(rest);
        return filled;
    }
};

std::vector<ShaderLine> withLoopsUnrolled(std::span<const ShaderLine> lines, const Defines& defines,
                                          const std::string& file) {
    const auto endsLoop = [](const ShaderLine& line) { return afterDirective(line.text, "pragma") == "endFor"; };
    std::vector<ShaderLine> unrolled;
    std::size_t bytes = 0;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        const std::optional<ShaderLoop> loop = ShaderLoop::of(line->text, defines);
        if (!loop) {
            unrolled.push_back(*line);
            continue;
        }
        const SourceLocation at{file, {line->number, 1}};
        const auto end = std::find_if(line, lines.end(), endsLoop);
        if (end == lines.end()) throw InputError(at, R"(the loop has no "#pragma endFor")");
        for (int value = loop->first; value < loop->end && line + 1 != end; ++value) {
            for (auto inner = line + 1; inner != end; ++inner)
                bytes += unrolled.emplace_back(loop->fill(*inner, value)).text.size() + 1;
            if (!limits::effectBytes.allows(static_cast<double>(bytes))) limits::effectBytes.check(bytes, at);
        }
        line = end;
    }
    return unrolled;
}

}  // namespace

EffectShader EffectShader::fromSource(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                      const AssetStore& store) {
    std::vector<ShaderLine> lines = linesOfStage(effect, pass, stage, ShaderDialect::Creator2, store);
    replaceTexts(lines, toGlsl1(joinedLines(lines), stage));
    return {effect.file, std::move(lines)};
}

EffectShader EffectShader::fromCompiled(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                        std::string_view compiled) {
    limits::effectBytes.check(compiled.size(), {effect.file + ".meta"});
    int number = pass.writtenAt.line;
    std::unordered_map<std::string, std::vector<int>> numbersOf;
    if (const auto block = effect.blocks.find(entryOf(pass, stage).first); block != effect.blocks.end()) {
        int next = number = block->second.firstLine;
        for (const std::string_view line : split(block->second.text, '\n'))
            numbersOf[normalizedLine(line)].push_back(next++);
    }
    // Each line is looked for in the source, further down than the last one that was found. A short one, such as a
    // brace, may as well come from an include.
    constexpr std::size_t minMatchLength = 8;
    std::vector<ShaderLine> lines;
    const std::string text = withoutComments(compiled);
    for (const std::string_view line : split(text, '\n')) {
        const auto same = numbersOf.find(normalizedLine(line));
        if (same != numbersOf.end() && same->first.size() >= minMatchLength && !same->first.starts_with('#')) {
            const auto found = std::ranges::upper_bound(same->second, number);
            if (found != same->second.end()) number = *found;
        }
        lines.push_back({std::string(line), number});
    }
    return {effect.file, std::move(lines)};
}

Source EffectShader::finish(const Defines& defines) const {
    const std::string body = withLineDirectives(withLoopsUnrolled(lines_, defines, file_));
    std::string head;
    for (const std::string& name : openDefinesIn(body))
        head += fmt::format("#define {} {}\n", name, defines.contains(name) ? defines.at(name) : "0");
    return {file_, head + body};
}

}  // namespace quadshot
