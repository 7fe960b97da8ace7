#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/scene/effect/shader_lines.h"
#include "core/shader/translation.h"

namespace quadshot {

/// This is one stage of a Creator 2 pass in GLSL ES 1.00, still without its defines. Each line knows its place in the
/// .effect file.
class EffectShader {
public:
    static EffectShader fromSource(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                   const AssetStore& store);
    /// `compiled` is what the editor made of it.
    static EffectShader fromCompiled(const EffectFile& effect, const EffectFile::Pass& pass, ShaderStage stage,
                                     std::string_view compiled);

    /// Gives the source, ready to compile. A compiler's messages then have the lines of the .effect file.
    Source finish(const Defines& defines) const;

private:
    EffectShader(std::string file, std::vector<ShaderLine> lines) : file_(std::move(file)), lines_(std::move(lines)) {}

    std::string file_;
    std::vector<ShaderLine> lines_;
};

}  // namespace quadshot
