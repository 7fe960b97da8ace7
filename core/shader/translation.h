#pragma once

#include <set>
#include <string>
#include <string_view>

#include "core/shader/compiled_program.h"

namespace quadshot {

// These functions make small edits of GLSL that has no comments. Whatever is wrong with the text is left for the
// compiler to find.

/// Takes out comments and joins continued lines, as a compiler first does. Each later line keeps its number.
std::string withWholeLines(std::string_view text);

/// Puts #version and the engine's declarations before a shader. Its lines keep their numbers.
std::string withPrelude(std::string_view text, ShaderDialect dialect);

/// Turns the members of `uniform Name { ... };` into plain uniforms. No line moves.
std::string withoutUniformBlocks(std::string_view text);

/// Translates from the style of GLSL ES 3.00 to 1.00: `in`, `out`, calls of `texture`, and blocks of uniforms. No line
/// moves.
std::string toGlsl1(std::string_view text, ShaderStage stage);

/// Browsers let a global start from a uniform, and Mesa does not. So globals get their values as main begins.
std::string withGlobalsSetInMain(std::string_view text);

/// Gives the names whose value an #if or an #elif tests, and that the text does not define.
std::set<std::string> openDefinesIn(std::string_view text);

}  // namespace quadshot
