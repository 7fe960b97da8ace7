#include "core/scene/effect/creator3_source.h"

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/scene/effect/shader_lines.h"
#include "core/shader/tokens.h"
#include "core/shader/translation.h"

namespace quadshot {
namespace {

using Tokens = std::span<const GlslToken>;

void blankOut(std::string& text, std::size_t start, std::size_t end) {
    for (std::size_t at = start; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
}

std::vector<Tokens> directivesIn(Tokens tokens) {
    std::vector<Tokens> directives;
    for (auto first = tokens.begin(); first != tokens.end();) {
        const auto end = std::find_if(first, tokens.end(),
                                      [&](const GlslToken& token) { return token.directive != first->directive; });
        if (first->directive != 0) directives.emplace_back(first, end);
        first = end;
    }
    return directives;
}

std::string_view spelling(Tokens tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

/// `labels` is such as "range([2, 6])", "options([g, r])" or "default(1)". Each gives its first item.
std::optional<std::string> defaultIn(Tokens labels) {
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const std::string_view label = labels[i].text;
        if ((label != "range" && label != "options" && label != "default") || spelling(labels, i + 1) != "(") continue;
        std::string first;
        for (const GlslToken& token : labels.subspan(i + 2)) {
            if (token.text == "," || token.text == "]" || token.text == ")") break;
            if (token.text != "[" && token.text != "'" && token.text != "\"") first += token.text;
        }
        return first == "true" ? "1" : first == "false" || first.empty() ? "0" : first;
    }
    return std::nullopt;
}

/// This is the place of a function's definition, from its return type to its closing brace.
struct FunctionText {
    std::string_view name;
    Tokens tokens;
};

/// Gives the index of the first token of the function whose name is at `name`.
std::size_t startOfFunction(Tokens tokens, std::size_t name) {
    std::size_t start = name;
    while (start > 0 && tokens[start - 1].directive == 0 && tokens[start - 1].text != ";" &&
           tokens[start - 1].text != "}")
        --start;
    return start;
}

std::vector<FunctionText> functionsIn(Tokens tokens) {
    std::vector<std::size_t> outer;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].isAtFileLevel && tokens[i].directive == 0) outer.push_back(i);
    }
    constexpr std::string_view brackets = "(){}";
    std::vector<FunctionText> functions;
    for (std::size_t i = 0; i + brackets.size() < outer.size(); ++i) {
        bool isFunction = tokens[outer[i]].isName();
        for (std::size_t next = 0; next < brackets.size(); ++next)
            isFunction = isFunction && tokens[outer[i + 1 + next]].text == brackets.substr(next, 1);
        if (!isFunction) continue;
        const std::size_t start = startOfFunction(tokens, outer[i]);
        functions.push_back({tokens[outer[i]].text, tokens.subspan(start, outer[i + brackets.size()] + 1 - start)});
    }
    return functions;
}

/// Blanking a function that opens or closes an #if of the text around it would break that text.
bool hasWholeConditions(Tokens tokens) {
    int depth = 0;
    for (const Tokens directive : directivesIn(tokens)) {
        const std::string_view word = spelling(directive, 1);
        if (depth == 0 && (word == "endif" || word == "else" || word == "elif")) return false;
        depth += word.starts_with("if") ? 1 : word == "endif" ? -1 : 0;
    }
    return depth == 0;
}

/// This is the text of a stage with its pragmas taken out. No line has moved.
struct WithoutPragmas {
    std::string text;
    /// These #define lines stand for the stage's "#pragma define" lines. They hold for the whole text, whatever #if
    /// says.
    std::string macros;
    /// These are the macros that "#pragma define-meta" declares, with their defaults.
    Defines defaults;
};

WithoutPragmas takePragmas(std::string_view text) {
    WithoutPragmas result{std::string(text), {}, {}};
    std::map<std::string_view, std::string> macros;
    const std::vector<GlslToken> tokens = tokensOf(text);
    for (const Tokens directive : directivesIn(tokens)) {
        if (spelling(directive, 1) != "pragma") continue;
        blankOut(result.text, directive.front().offset, directive.back().end());
        const bool isMeta = spelling(directive, 3) == "-";
        const Tokens rest = directive.subspan(std::min<std::size_t>(isMeta ? 5 : 3, directive.size()));
        if (spelling(directive, 2) != "define" || rest.empty() || !rest[0].isName()) continue;
        // Before 3.6, "#pragma define" did what "#pragma define-meta" does now.
        const std::string_view label = spelling(rest, 2) == "(" ? rest[1].text : "";
        if (isMeta || rest.size() == 1 || label == "range" || label == "options" || label == "editor") {
            result.defaults.try_emplace(std::string(rest[0].text), defaultIn(rest.subspan(1)).value_or("0"));
            continue;
        }
        std::string definition(text.substr(rest[0].offset, rest.back().end() - rest[0].offset));
        std::ranges::replace_if(
            definition, [](char character) { return character == '\\' || character == '\n'; }, ' ');
        // Of two with one name, the editor takes the first if it has parameters, and else the last.
        const bool hasParameters = rest[1].text == "(" && rest[1].offset == rest[0].end();
        if (!hasParameters || !macros.contains(rest[0].text)) macros[rest[0].text] = std::move(definition);
    }
    for (const auto& [name, definition] : macros) result.macros += "#define " + definition + '\n';
    return result;
}

/// The editor drops the functions that main does not reach, so these may have errors.
std::string withoutUnusedFunctions(std::string_view text, std::string_view macros) {
    const std::vector<GlslToken> tokens = tokensOf(text);
    const std::vector<GlslToken> macroTokens = tokensOf(macros);
    const std::vector<FunctionText> functions = functionsIn(tokens);
    std::map<std::string_view, std::vector<Tokens>> unreached;
    for (const FunctionText& function : functions) unreached[function.name].push_back(function.tokens);
    for (const Tokens all : {Tokens(tokens), Tokens(macroTokens)}) {
        for (const Tokens directive : directivesIn(all)) {
            if (spelling(directive, 1) == "define") unreached[spelling(directive, 2)].push_back(directive);
        }
    }
    for (std::vector<std::string_view> waiting{"main"}; !waiting.empty();) {
        const auto reached = unreached.extract(waiting.back());
        waiting.pop_back();
        if (reached.empty()) continue;
        for (const Tokens definition : reached.mapped()) {
            for (const GlslToken& token : definition) waiting.push_back(token.text);
        }
    }
    std::string kept(text);
    for (const auto& [name, own] : functions) {
        if (unreached.contains(name) && hasWholeConditions(own)) blankOut(kept, own.front().offset, own.back().end());
    }
    return kept;
}

/// GLSL ES 3.00 has no sets or bindings. Only a fragment stage's outputs keep their locations.
std::string withoutLayouts(std::string_view text, ShaderStage stage) {
    std::string kept(text);
    const std::vector<GlslToken> tokens = tokensOf(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != "layout" || spelling(tokens, i + 1) != "(") continue;
        const std::size_t start = tokens[i].offset;
        while (i + 1 < tokens.size() && tokens[i].text != ")") ++i;
        if (stage == ShaderStage::Vertex || spelling(tokens, i + 1) != "out") blankOut(kept, start, tokens[i].end());
    }
    return kept;
}

/// Gives the stage's text without the macros that a material can set. It adds those to `open`, with their defaults.
std::string translateStage(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage, Defines& open,
                           const AssetStore& store) {
    std::vector<ShaderLine> lines = linesOfStage(effect, pass, stage, ShaderDialect::Creator3, store);
    const auto [text, macros, defaults] = takePragmas(joinedLines(lines));
    replaceTexts(lines, withoutLayouts(withoutUnusedFunctions(text, macros), stage));
    std::string whole = macros + withLineDirectives(lines);
    for (const std::string& name : openDefinesIn(whole)) open.try_emplace(name, "0");
    for (const auto& [name, value] : defaults) open[name] = value;
    return whole;
}

}  // namespace

std::pair<Source, Source> creator3Stages(const EffectFile& effect, const EffectFile::Pass& pass, const Defines& defines,
                                         const AssetStore& store) {
    Defines open;
    const std::string vertex = translateStage(effect, pass, ShaderStage::Vertex, open, store);
    const std::string fragment = translateStage(effect, pass, ShaderStage::Fragment, open, store);
    // Both stages get the macros of either.
    std::string head;
    for (const auto& [name, usual] : open)
        head += fmt::format("#define {} {}\n", name, defines.contains(name) ? defines.at(name) : usual);
    return {{effect.file, head + vertex}, {effect.file, head + fragment}};
}

}  // namespace quadshot
