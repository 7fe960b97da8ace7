#include "core/shader/translation.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/shader/reserved_names.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

/// Everything is highp, as on the desktop: lower precision would make pictures depend on the CPU's half floats.
constexpr std::string_view highPrecision = R"(#define lowp highp
#define mediump highp
precision highp float;
precision highp int;
precision highp sampler2D;
)";

constexpr std::string_view cocos2dxUniforms = R"(uniform mat4 CC_PMatrix, CC_MVMatrix, CC_MVPMatrix;
uniform mat3 CC_NormalMatrix;
uniform vec4 CC_Time, CC_SinTime, CC_CosTime, CC_Random01;
uniform sampler2D CC_Texture0, CC_Texture1, CC_Texture2, CC_Texture3;
)";

std::string_view textAt(std::span<const GlslToken> tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].text : std::string_view();
}

/// Copies a text, with replacements that are given from its start to its end.
class GlslEditor {
public:
    explicit GlslEditor(std::string_view text) : text_(text) {}

    void replace(const GlslToken& token, std::string_view with) {
        edited_.append(text_.substr(done_, token.offset - done_)).append(with);
        done_ = token.end();
    }
    std::string finish() && { return std::move(edited_.append(text_.substr(done_))); }

private:
    std::string_view text_;
    std::string edited_;
    std::size_t done_ = 0;
};

/// Gives the index of the ";" that ends a statement at file level, if it declares one variable from `start` on.
/// Otherwise it gives 0.
std::size_t endOfOneDeclarator(std::span<const GlslToken> tokens, std::size_t start) {
    for (std::size_t i = start; i < tokens.size(); ++i) {
        if (!tokens[i].isAtFileLevel) continue;
        if (tokens[i].text == ";") return i;
        if (tokens[i].text == "," || tokens[i].text == "{" || tokens[i].text == "=") break;
    }
    return 0;
}

}  // namespace

std::string withWholeLines(std::string_view text) {
    enum class Inside : std::uint8_t { Code, LineComment, BlockComment };
    Inside inside = Inside::Code;
    std::string plain;
    std::size_t linesOwed = 0;
    text = withoutByteOrderMark(text);
    const auto takes = [&](std::string_view start) {
        const bool isThere = text.starts_with(start);
        if (isThere) text.remove_prefix(start.size());
        return isThere;
    };
    const auto takesLineEnd = [&] { return takes("\r\n") || takes("\n") || takes("\r"); };
    while (!text.empty()) {
        if (takes("\\\r\n") || takes("\\\n") || takes("\\\r") || (inside == Inside::BlockComment && takesLineEnd())) {
            ++linesOwed;
        } else if (takesLineEnd()) {
            plain.append(1 + std::exchange(linesOwed, 0), '\n');
            inside = Inside::Code;
        } else if (inside == Inside::BlockComment && takes("*/")) {
            plain += ' ';
            inside = Inside::Code;
        } else if (inside == Inside::Code && takes("/*")) {
            inside = Inside::BlockComment;
        } else if (inside == Inside::Code && takes("//")) {
            inside = Inside::LineComment;
        } else {
            if (inside == Inside::Code) plain += text.front();
            text.remove_prefix(1);
        }
    }
    return plain;
}

std::string withPrelude(std::string_view text, ShaderDialect dialect) {
    // Directives that have to come first are moved there. WebGL 2 has these extensions built in, and not by name.
    const bool isVersion3 = dialect == ShaderDialect::Creator3;
    std::string head = isVersion3 ? "#version 300 es\n" : "#version 100\n";
    std::string body;
    for (const std::string_view line : split(text, '\n')) {
        const std::string_view directive = trimmed(line).starts_with('#') ? trimmed(trimmed(line).substr(1)) : "";
        const bool isExtension = directive.starts_with("extension");
        if (isExtension && !isVersion3) head.append(line) += '\n';
        if (!isExtension && !directive.starts_with("version")) body += line;
        body += '\n';
    }
    return fmt::format("{}{}{}#line 1\n{}", head, highPrecision,
                       dialect == ShaderDialect::Cocos2dx ? cocos2dxUniforms : "",
                       withSafeNames(isVersion3 ? withoutUniformBlocks(body) : body));
}

std::string withoutUniformBlocks(std::string_view text) {
    const std::vector<GlslToken> tokens = codeTokensOf(text);
    GlslEditor editor(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].text != "uniform" || textAt(tokens, i + 2) != "{") continue;
        const std::size_t end = i + 3;
        if (i >= 4 && tokens[i - 4].text == "layout") i -= 4;
        for (; i < end; ++i) editor.replace(tokens[i], "");
        for (; i < tokens.size() && tokens[i].text != "}"; ++i) {
            const bool startsMember = tokens[i - 1].text == "{" || tokens[i - 1].text == ";";
            if (startsMember) editor.replace(tokens[i], "uniform " + std::string(tokens[i].text));
        }
        if (i < tokens.size()) editor.replace(tokens[i], "");
        if (textAt(tokens, i + 1) == ";") editor.replace(tokens[++i], "");
    }
    return std::move(editor).finish();
}

std::string toGlsl1(std::string_view text, ShaderStage stage) {
    const std::vector<GlslToken> tokens = tokensOf(text);
    GlslEditor editor(text);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const GlslToken& token = tokens[i];
        if (token.text == "texture" && textAt(tokens, i + 1) == "(") editor.replace(token, "texture2D");
        if (!token.isAtFileLevel || token.directive != 0) continue;
        if (token.text == "in") editor.replace(token, stage == ShaderStage::Vertex ? "attribute" : "varying");
        if (token.text == "out") editor.replace(token, "varying");
    }
    return withoutUniformBlocks(std::move(editor).finish());
}

std::string withGlobalsSetInMain(std::string_view text) {
    const std::vector<GlslToken> tokens = codeTokensOf(text);
    GlslEditor editor(text);
    std::string calls;
    bool isPlainVariable = true;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const GlslToken& token = tokens[i];
        if (!token.isAtFileLevel) continue;
        const std::string_view before = tokens[i - 1].text;
        if (before == "const" || before == "uniform" || before == ",") isPlainVariable = false;
        if (token.text == ";" || token.text == "}") isPlainVariable = true;

        const std::size_t end = token.text == "=" && isPlainVariable ? endOfOneDeclarator(tokens, i + 1) : 0;
        if (end != 0 && tokens[i - 1].isName()) {
            // The macro tells main whether an #if has left the variable out.
            editor.replace(token, fmt::format("; void quadshotSet{}() {{ {} =", i, before));
            editor.replace(tokens[end], fmt::format("; }}\n#define QUADSHOT_HAS_{}\n", i));
            calls += fmt::format("\n#ifdef QUADSHOT_HAS_{0}\nquadshotSet{0}();\n#endif\n", i);
            i = end;
        } else if (token.text == "{" && i >= 4 && (tokens[i - 3].text == "main" || tokens[i - 4].text == "main")) {
            editor.replace(token, fmt::format("{{{}", std::exchange(calls, {})));
        }
    }
    return std::move(editor).finish();
}

std::set<std::string> openDefinesIn(std::string_view text) {
    const std::vector<GlslToken> tokens = tokensOf(text);
    std::set<std::string> tested;
    std::set<std::string> defined;
    std::string_view directive;
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const GlslToken& token = tokens[i];
        if (token.directive == 0 || token.directive != tokens[i - 1].directive) directive = {};
        if (token.directive == 0 || !token.isName()) continue;
        if (tokens[i - 1].text == "#" && directive.empty()) {
            directive = token.text;
            if (directive == "define") defined.emplace(textAt(tokens, i + 1));
        } else if (directive == "if" || directive == "elif") {
            const bool asksIfDefined = token.text == "defined" || tokens[i - 1].text == "defined" ||
                                       (tokens[i - 1].text == "(" && tokens[i - 2].text == "defined");
            const bool isTheCompilers = token.text.starts_with("GL_") || token.text.starts_with("__");
            if (!asksIfDefined && !isTheCompilers) tested.emplace(token.text);
        }
    }
    std::erase_if(tested, [&](const std::string& name) { return defined.contains(name); });
    return tested;
}

}  // namespace quadshot
