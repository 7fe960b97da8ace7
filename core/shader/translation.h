#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace quadshot {

// Small edits of GLSL that has no comments. Whatever is wrong with the text is left for the compiler to find.

enum class ShaderStage : std::uint8_t { Vertex, Fragment };

/// From the style of GLSL ES 3.00 to 1.00: `in`, `out`, calls of `texture`, and blocks of uniforms. No line moves.
std::string toGlsl1(std::string_view text, ShaderStage stage);

/// Browsers let a global start from a uniform, and Mesa does not. So globals get their values as main begins.
std::string withGlobalsSetInMain(std::string_view text);

std::set<std::string> uniformsIn(std::string_view text);
/// The names whose value an #if or an #elif tests, and that the text does not define.
std::set<std::string> openDefinesIn(std::string_view text);

}  // namespace quadshot
