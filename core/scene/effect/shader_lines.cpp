#include "core/scene/effect/shader_lines.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/effect/builtin_creator3.h"
#include "core/scene/effect/builtin_glsl.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

class IncludeExpander {
public:
    IncludeExpander(const EffectFile& effect, ShaderDialect dialect, const AssetStore& store)
        : effect_(effect), isCreator3_(dialect == ShaderDialect::Creator3), store_(store) {}

    /// Returns false if nothing has that name.
    bool include(std::string name, int number, const Path& owner) {
        const SourceLocation at{effect_.file, {number, 1}};
        const std::string extension = isCreator3_ ? ".chunk" : ".inc";
        if (name.ends_with(extension)) name.resize(name.size() - extension.size());
        if (const auto block = effect_.blocks.find(name); block != effect_.blocks.end()) {
            if (isNew(name, at)) add(block->second.text, block->second.firstLine, 1, effect_.file);
        } else if (const std::optional<BuiltinChunk> chunk = builtin(name)) {
            if (isNew(std::string(chunk->name), at)) add(chunk->text, number, 0, owner);
        } else if (const std::optional<Path> file = findFile(name + extension, owner, at)) {
            if (isNew(store_.files().realPath(*file).string(), at))
                add(withoutComments(store_.files().read(*file).bytes), number, 0, *file);
        } else {
            return false;
        }
        return true;
    }

    std::vector<ShaderLine> lines;

private:
    bool isNew(const std::string& key, const SourceLocation& at) {
        const bool isInserted = included_.insert(key).second;
        // The first is the stage's own block.
        limits::effectIncludes.check(included_.size() - 1, at);
        return isInserted;
    }

    std::optional<BuiltinChunk> builtin(std::string_view name) const {
        if (isCreator3_) return builtinChunk(name);
        const std::optional<std::string_view> text = builtinInclude(name);
        return text ? std::optional(BuiltinChunk{name, *text}) : std::nullopt;
    }

    std::optional<Path> findFile(const std::string& name, const Path& owner, const SourceLocation& at) const {
        std::optional<Path> file = findBeside(owner, name, store_, at);
        if (file || !isCreator3_) return file;
        // The editor also looks beside the effect, and in the project's own folder of chunks.
        if (owner != effect_.file) file = findBeside(effect_.file, name, store_, at);
        for (Path folder = store_.files().realPath(effect_.file); !file && folder.has_relative_path();
             folder = folder.parent_path()) {
            if (folder.filename() == "assets" && store_.isInsideRoot(folder / "chunks" / name))
                file = findBeside(folder / "chunks" / "", name, store_, at);
        }
        return file;
    }

    void add(std::string_view text, int number, int step, const Path& owner) {
        limits::effectBytes.check(bytes_ += text.size(), {effect_.file, {number, 1}});
        for (const std::string_view line : split(text, '\n')) {
            const std::optional<std::string_view> quoted = afterDirective(line, "include");
            if (quoted && quoted->size() > 2) {
                const std::string name(trimmed(quoted->substr(1, quoted->find_first_of(">\"", 1) - 1)));
                if (!include(name, number, owner)) {
                    throw InputError({effect_.file, {number, 1}},
                                     "there is no program or file to include for " + inQuotes(name));
                }
            } else {
                lines.push_back({std::string(line), number});
            }
            number += step;
        }
    }

    const EffectFile& effect_;
    bool isCreator3_;
    const AssetStore& store_;
    std::set<std::string> included_;
    std::size_t bytes_ = 0;
};

}  // namespace

std::pair<std::string, std::string> entryOf(const EffectFile::Pass& pass, ShaderStage stage) {
    const std::vector<std::string_view> parts = split(stage == ShaderStage::Vertex ? pass.vertex : pass.fragment, ':');
    return {std::string(trimmed(parts[0])), parts.size() > 1 ? std::string(trimmed(parts[1])) : "main"};
}

std::vector<ShaderLine> linesOfStage(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                     ShaderDialect dialect, const AssetStore& store) {
    const auto [name, function] = entryOf(pass, stage);
    IncludeExpander expander(effect, dialect, store);
    if (!expander.include(name, pass.writtenAt.line, effect.file))
        throw InputError({effect.file, pass.writtenAt}, "the file has no CCProgram " + inQuotes(name));
    std::vector<ShaderLine> lines = std::move(expander.lines);
    if (function == "main") return lines;
    std::string_view result = stage == ShaderStage::Vertex ? "gl_Position" : "gl_FragColor";
    if (stage == ShaderStage::Fragment && dialect == ShaderDialect::Creator3) {
        result = "cc_FragColor";
        lines.push_back({fmt::format("out vec4 {};", result), pass.writtenAt.line});
    }
    lines.push_back({fmt::format("void main() {{ {} = {}(); }}", result, function), pass.writtenAt.line});
    return lines;
}

void replaceTexts(std::span<ShaderLine> lines, std::string_view edited) {
    const std::vector<std::string_view> texts = split(edited, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) lines[i].text = texts.at(i);
}

std::string joinedLines(std::span<const ShaderLine> lines) {
    std::string text;
    for (const ShaderLine& line : lines) text.append(line.text) += '\n';
    return text;
}

std::optional<std::string_view> afterDirective(std::string_view line, std::string_view word) {
    line = trimmed(line);
    if (!line.starts_with('#') || !trimmed(line.substr(1)).starts_with(word)) return std::nullopt;
    return trimmed(trimmed(line.substr(1)).substr(word.size()));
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

}  // namespace quadshot
