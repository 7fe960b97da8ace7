#include "core/shader/reserved_names.h"

#include <algorithm>
#include <set>
#include <vector>

#include "core/base/text.h"
#include "core/shader/tokens.h"

namespace quadshot {
namespace {

constexpr std::string_view builtinFunctionNames =
    "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross degrees determinant distance dot equal exp "
    "exp2 faceforward floor fract fwidth greaterThan inverse inversesqrt isinf isnan length lessThan log log2 max min "
    "mix mod modf normalize not pow radians reflect refract round sign sin sinh smoothstep sqrt step tan tanh "
    "texelFetch textureGrad textureLod textureOffset textureProj textureSize transpose trunc";

}  // namespace

std::string withSafeNames(std::string_view text) {
    const std::vector<std::string_view> functions = split(builtinFunctionNames, ' ');
    const std::vector<GlslToken> tokens = tokensOf(text);
    std::vector<GlslToken> variables;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        if (tokens[i].isName() && tokens[i + 1].text != "(") variables.push_back(tokens[i]);
    }
    std::set<std::string_view> taken{"packed"};
    for (const GlslToken& token : variables) {
        if (token.isAtFileLevel && token.directive == 0 && std::ranges::binary_search(functions, token.text))
            taken.insert(token.text);
    }
    std::string renamed;
    std::size_t done = 0;
    for (const GlslToken& token : variables) {
        if (!taken.contains(token.text)) continue;
        renamed.append(text.substr(done, token.offset - done)).append(safeNamePrefix);
        done = token.offset;
    }
    return renamed.append(text.substr(done));
}

}  // namespace quadshot
