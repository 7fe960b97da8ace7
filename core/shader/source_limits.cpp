#include "core/shader/source_limits.h"

#include <algorithm>
#include <cstddef>
#include <deque>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

/// This is a word or a sign. Once macros are expanded, its offset is that of the outermost macro that gave it.
struct ShaderWord {
    std::string_view text;
    std::size_t offset = 0;
    /// It is no text, but the mark that the expansion of the macro called `text` ends here.
    bool endsMacro = false;
};

using ShaderWords = std::vector<ShaderWord>;

/// Compares an amount with a limit, and refuses it at the line that "#line" gives to that offset.
void checkAtOffset(const Limit& limit, std::size_t amount, const Source& shader, std::size_t offset) {
    if (limit.allows(static_cast<double>(amount))) return;
    constexpr std::string_view directive = "#line ";
    int line = 0;
    for (const std::string_view text : split(std::string_view(shader.bytes).substr(0, offset), '\n')) {
        const auto given = text.starts_with(directive) ? parseInteger(trimmed(text.substr(directive.size()))) : 0;
        line = given.value_or(0) > 0 ? *given - 1 : line + 1;
    }
    limit.check(amount, {shader.file, {line, 1}});
}

/// Expands macros as a preprocessor does, but evaluates no #if. It takes every branch, and every definition that a
/// name may have, so it gives at least as much as the compiler will see.
class MacroExpander {
public:
    explicit MacroExpander(const Source& shader) : shader_(shader) {}

    void run() {
        const std::vector<GlslToken> tokens = tokensOf(shader_.bytes);
        ShaderWords code;
        for (auto start = tokens.begin(); start != tokens.end();) {
            const auto end = std::find_if(start, tokens.end(),
                                          [&](const GlslToken& token) { return token.directive != start->directive; });
            ShaderWords words;
            for (auto token = start; token != end; ++token) words.push_back({token->text, token->offset});
            const bool isDirective = start->directive != 0;
            start = end;
            if (!isDirective) {
                code.insert(code.end(), words.begin(), words.end());
            } else if (words.size() > 1) {
                if (words[1].text != "line") expand(std::exchange(code, {}), 0);
                obey(words);
            }
        }
        expand(code, 0);
    }

private:
    struct Macro {
        std::size_t offset = 0;
        /// These are absent if the macro takes no brackets.
        std::optional<std::map<std::string_view, std::size_t>> parameters{};
        ShaderWords body{};
    };
    struct Argument {
        ShaderWords written{};
        ShaderWords expanded{};
    };

    void charge(std::size_t work, std::size_t offset) {
        checkAtOffset(limits::macroWork, work_ += work, shader_, offset);
    }

    void obey(const ShaderWords& directive) {
        const std::string_view name = directive[1].text;
        if (name == "if" || name == "elif" || name == "line")
            checkAtOffset(limits::shaderStatement, expand(directive, 0).size(), shader_, directive[0].offset);
        if (!branches_.empty() && (name == "elif" || name == "else" || name == "endif")) branches_.pop_back();
        if (name.starts_with("if") || name == "elif" || name == "else") branches_.push_back(directive[0].offset);
        if (directive.size() < 3) return;
        if (name == "define") define(directive);
        if (name != "undef") return;
        // A definition from before this branch stays if the branch is not taken.
        std::vector<Macro>& macros = macros_[directive[2].text];
        while (!macros.empty() && (branches_.empty() || macros.back().offset > branches_.back())) macros.pop_back();
    }

    void define(const ShaderWords& directive) {
        const ShaderWord& name = directive[2];
        Macro& macro = macros_[name.text].emplace_back(Macro{name.offset});
        auto word = directive.begin() + 3;
        if (word != directive.end() && word->text == "(" && word->offset == name.offset + name.text.size()) {
            auto& parameters = macro.parameters.emplace();
            while (++word != directive.end() && word->text != ")") {
                if (word->text != ",") parameters.try_emplace(word->text, parameters.size());
            }
            if (word != directive.end()) ++word;
        }
        macro.body.assign(word, directive.end());
    }

    ShaderWords expand(const ShaderWords& words, std::size_t depth) {
        ShaderWords waiting(words.rbegin(), words.rend());
        ShaderWords expanded;
        while (const std::optional<ShaderWord> word = takeNext(waiting)) {
            const auto found = macros_.find(word->text);
            if (found == macros_.end() || active_.contains(word->text)) {
                expanded.push_back(*word);
                continue;
            }
            // Depth costs too, as it takes stack here and in the compiler.
            charge(found->second.size() + active_.size() + depth, word->offset);
            const bool takesArguments =
                std::ranges::any_of(found->second, [](const Macro& macro) { return macro.parameters.has_value(); });
            const auto arguments = takesArguments ? takeArguments(waiting, depth) : std::vector<Argument>{};
            ShaderWords given;
            for (const Macro& macro : found->second) {
                if (!macro.parameters || !arguments.empty()) substitute(macro, arguments, word->offset, given);
            }
            if (given.empty() && arguments.empty()) expanded.push_back(*word);
            active_.insert(word->text);
            waiting.push_back({word->text, word->offset, true});
            waiting.insert(waiting.end(), given.rbegin(), given.rend());
        }
        return expanded;
    }

    std::optional<ShaderWord> takeNext(ShaderWords& waiting) {
        for (; !waiting.empty() && waiting.back().endsMacro; waiting.pop_back()) active_.erase(waiting.back().text);
        if (waiting.empty()) return std::nullopt;
        const ShaderWord word = waiting.back();
        waiting.pop_back();
        return word;
    }

    /// The result is empty if no bracket follows.
    std::vector<Argument> takeArguments(ShaderWords& waiting, std::size_t depth) {
        std::optional<ShaderWord> word = takeNext(waiting);
        if (word && word->text != "(") waiting.push_back(*word);
        if (!word || word->text != "(") return {};
        std::vector<Argument> arguments(1);
        int open = 1;
        for (word = takeNext(waiting); word; word = takeNext(waiting)) {
            charge(1, word->offset);
            if (word->text == "(") ++open;
            if (word->text == ")" && --open == 0) break;
            if (word->text == "," && open == 1) {
                arguments.emplace_back();
            } else {
                arguments.back().written.push_back(*word);
            }
        }
        for (Argument& argument : arguments) argument.expanded = expand(argument.written, depth + 1);
        return arguments;
    }

    void substitute(const Macro& macro, std::span<const Argument> arguments, std::size_t offset, ShaderWords& given) {
        const ShaderWords& body = macro.body;
        const auto isHash = [&](std::size_t at) { return at < body.size() && body[at].text == "#"; };
        for (std::size_t at = 0; at < body.size(); ++at) {
            std::span<const ShaderWord> words(&body[at], 1);
            const bool joinsLast = at > 0 && isHash(at - 1);
            if (macro.parameters && macro.parameters->contains(body[at].text)) {
                const std::size_t index = macro.parameters->at(body[at].text);
                if (index >= arguments.size()) continue;
                words = joinsLast || isHash(at + 1) ? arguments[index].written : arguments[index].expanded;
            }
            charge(std::max<std::size_t>(words.size(), 1), offset);
            if (isHash(at)) continue;
            if (joinsLast && !given.empty() && !words.empty()) {
                given.back().text = joinedWords_.emplace_back(std::string(given.back().text).append(words[0].text));
                charge(given.back().text.size(), offset);
                words = words.subspan(1);
            }
            for (const ShaderWord& word : words) given.push_back({word.text, offset});
        }
    }

    const Source& shader_;
    std::map<std::string_view, std::vector<Macro>> macros_;
    /// These are the places where each open branch of an #if began.
    std::vector<std::size_t> branches_;
    /// A macro is not expanded within itself.
    std::set<std::string_view> active_;
    std::deque<std::string> joinedWords_;
    std::size_t work_ = 0;
};

/// A compiler follows an expression by recursion, so a long one overflows its stack.
void checkStatementLengths(std::span<const GlslToken> words, const Source& shader) {
    std::size_t length = 0;
    for (const GlslToken& word : words) {
        length = word.text == ";" ? 0 : length + 1;
        checkAtOffset(limits::shaderStatement, length, shader, word.offset);
    }
}

/// Each `else` counts as a level until its block ends, as a chain of `else if` is a tree of that depth.
void checkNesting(std::span<const GlslToken> words, const Source& shader) {
    struct Level {
        std::size_t ofBlock = 0;
        std::size_t now = 0;
    };
    std::vector<Level> open(1);
    for (const GlslToken& token : words) {
        const std::string_view word = token.text;
        if (word == "{" || word == "(" || word == "[") open.push_back({open.back().now + 1, open.back().now + 1});
        if ((word == "}" || word == ")" || word == "]") && open.size() > 1) open.pop_back();
        Level& level = open.back();
        if (word == "if" || word == "for" || word == "while" || word == "do") ++level.now;
        if (word == "else") level.now = ++level.ofBlock;
        if (word == ";" || word == "}") level.now = level.ofBlock;
        checkAtOffset(limits::shaderNesting, level.now, shader, token.offset);
    }
}

/// glslang's search for recursion takes time that grows with the square of the number of calls.
void checkCallCount(std::span<const GlslToken> words, const Source& shader) {
    std::set<std::string_view> functions;
    std::size_t calls = 0;
    for (std::size_t i = 0; i + 1 < words.size(); ++i) {
        if (!words[i].isName() || words[i + 1].text != "(") continue;
        const bool isDeclared = words[i].isAtFileLevel && i > 0 && (words[i - 1].isName() || words[i - 1].text == "]");
        if (isDeclared) functions.insert(words[i].text);
        if (!isDeclared && functions.contains(words[i].text))
            checkAtOffset(limits::shaderCalls, ++calls, shader, words[i].offset);
    }
}

/// glslang walks through all the members of a struct's members at each use, so structs that double never end.
void checkStructSizes(std::span<const GlslToken> words, const Source& shader) {
    std::map<std::string_view, std::size_t> sizes;
    for (std::size_t i = 0; i + 2 < words.size(); ++i) {
        if (words[i].text != "struct") continue;
        std::size_t& size = sizes[words[i + 1].text];
        std::size_t member = 1;
        for (i += 2; i < words.size() && words[i].text != "}"; ++i) {
            const auto inner = sizes.find(words[i].text);
            if (inner != sizes.end()) member = std::max(member, inner->second);
            if (words[i].text == "," || words[i].text == ";") size += member;
            if (words[i].text == ";") member = 1;
            checkAtOffset(limits::shaderStruct, size, shader, words[i].offset);
        }
    }
}

}  // namespace

void checkMacroWork(const Source& shader) {
    MacroExpander(shader).run();
}

void checkShaderShape(const Source& shader) {
    const std::vector<GlslToken> words = codeTokensOf(shader.bytes);
    checkNesting(words, shader);
    checkStatementLengths(words, shader);
    checkCallCount(words, shader);
    checkStructSizes(words, shader);
}

}  // namespace quadshot
