#include "core/scene/effect/effect_shader.h"

#include <algorithm>
#include <set>
#include <span>
#include <unordered_map>

#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/effect/builtin_glsl.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

using ShaderLine = EffectShader::Line;

std::string joinedLines(std::span<const ShaderLine> lines) {
    std::string text;
    for (const ShaderLine& line : lines) text.append(line.text) += '\n';
    return text;
}

/// What follows "#word" if the line is that directive.
std::optional<std::string_view> afterDirective(std::string_view line, std::string_view word) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with(word)) return std::nullopt;
    return trimmed(trimmed(line.substr(1)).substr(word.size()));
}

/// The block and the function that "NAME:function" names.
std::pair<std::string, std::string> entryOf(const EffectFile::Pass& pass, ShaderStage stage) {
    const std::vector<std::string_view> parts = split(stage == ShaderStage::Vertex ? pass.vertex : pass.fragment, ':');
    return {std::string(trimmed(parts[0])), parts.size() > 1 ? std::string(trimmed(parts[1])) : "main"};
}

/// Lines of another file get the number of their #include. Each name is included once.
class IncludeExpander {
public:
    IncludeExpander(const EffectFile& effect, const AssetStore& store) : effect_(effect), store_(store) {}

    void addBlock(const EffectFile::Block& block) { add(block.text, block.firstLine, 1, effect_.file); }

    std::vector<ShaderLine> lines;

private:
    void add(std::string_view text, int number, int step, const Path& owner) {
        limits::effectBytes.check(bytes_ += text.size(), {effect_.file, {number, 1}});
        for (const std::string_view line : split(text, '\n')) {
            const std::optional<std::string_view> quoted = afterDirective(line, "include");
            if (quoted && quoted->size() > 2) {
                include(std::string(quoted->substr(1, quoted->find_first_of(">\"", 1) - 1)), number, owner);
            } else {
                lines.push_back({std::string(line), number});
            }
            number += step;
        }
    }

    void include(const std::string& name, int number, const Path& owner) {
        const SourceLocation at{effect_.file, {number, 1}};
        const std::string stem = name.ends_with(".inc") ? name.substr(0, name.size() - 4) : name;
        if (!included_.insert(stem).second) return;
        limits::effectIncludes.check(included_.size(), at);
        if (const auto block = effect_.blocks.find(stem); block != effect_.blocks.end()) return addBlock(block->second);
        if (const auto builtin = builtinInclude(stem)) return add(*builtin, number, 0, owner);
        const std::optional<Path> file = findBeside(owner, stem + ".inc", store_, at);
        if (!file) throw InputError(at, "there is no program or file to include for " + inQuotes(name));
        add(withoutComments(store_.files().read(*file).bytes), number, 0, *file);
    }

    const EffectFile& effect_;
    const AssetStore& store_;
    std::set<std::string> included_;
    std::size_t bytes_ = 0;
};

/// What a line of source and the editor's version of it have in common.
std::string normalizedLine(std::string_view line) {
    std::string normalized(line);
    std::erase_if(normalized, [](char character) { return character == ' ' || character == '\t'; });
    for (std::size_t at = 0; (at = normalized.find("texture2D(", at)) != std::string::npos;)
        normalized.erase(at += 7, 2);
    return normalized;
}

/// "#pragma for i in range(A, B)".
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
            return defined != defines.end() ? defined->second : parseInteger(trimmed(bound)).value_or(0);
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

std::string withLineDirectives(std::span<const ShaderLine> lines) {
    std::string text;
    std::ptrdiff_t openBrackets = 0;
    bool continues = false;
    for (const auto& [line, number] : lines) {
        // A directive may not stand among a macro's arguments. Each line gets one, as an #if can skip any other.
        const bool isBlank = trimmed(line).empty();
        if (!continues && openBrackets == 0 && !isBlank) text += fmt::format("#line {}\n", number);
        continues = trimmed(line).ends_with('\\');
        text.append(continues ? trimmed(line) : line) += '\n';
        openBrackets =
            std::max<std::ptrdiff_t>(openBrackets + std::ranges::count(line, '(') - std::ranges::count(line, ')'), 0);
    }
    return text;
}

}  // namespace

EffectShader EffectShader::fromSource(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                      const AssetStore& store) {
    const auto [name, function] = entryOf(pass, stage);
    const auto block = effect.blocks.find(name);
    if (block == effect.blocks.end())
        throw InputError({effect.file, pass.writtenAt}, "the file has no CCProgram " + inQuotes(name));
    IncludeExpander expander(effect, store);
    expander.addBlock(block->second);
    std::vector<Line> lines = std::move(expander.lines);
    if (function != "main") {
        const char* result = stage == ShaderStage::Vertex ? "gl_Position" : "gl_FragColor";
        lines.push_back({fmt::format("void main() {{ {} = {}(); }}", result, function), pass.writtenAt.line});
    }
    const std::string translated = toGlsl1(joinedLines(lines), stage);
    const std::vector<std::string_view> texts = split(translated, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i].text = texts.at(i);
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
    std::vector<Line> lines;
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
        head += fmt::format("#define {} {}\n", name, defines.contains(name) ? defines.at(name) : 0);
    return {file_, head + body};
}

}  // namespace quadshot
