#include "core/shader/glslang_compiler.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include "core/base/invariant.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

/// The log has lines such as "ERROR: 0:12: 'glow' : undeclared identifier". The first one is the cause.
[[noreturn]] void refuseWithLog(std::string_view log, const std::string& file) {
    constexpr std::string_view mark = "ERROR: ";
    if (const std::size_t start = log.find(mark); start != std::string::npos) log.remove_prefix(start + mark.size());
    std::string_view message = log.substr(0, log.find('\n'));
    SourceLocation location{file};
    const std::vector<std::string_view> parts = split(message, ':');
    if (parts.size() > 2 && parseInteger(parts[0]) && parseInteger(parts[1])) {
        location.position = {parseInteger(parts[1]).value_or(0), 1};
        message = trimmed(message.substr(parts[0].size() + parts[1].size() + 2));
    }
    if (constexpr std::string_view noToken = "'' :"; message.starts_with(noToken))
        message.remove_prefix(noToken.size());
    throw InputError(location, fmt::format("the shader does not compile: {}", trimmed(message)));
}

}  // namespace

std::vector<std::uint32_t> spirvOf(const Source& shader, ShaderStage stage) {
    static const bool isStarted = glslang::InitializeProcess();
    QUADSHOT_ASSERT(isStarted);

    // glslang refuses SPIR-V as a target below ES 3.10. With no target it checks the text by the rules of its own
    // version, as a browser does, and the tree that it builds can be turned into SPIR-V all the same.
    const EShLanguage language = stage == ShaderStage::Vertex ? EShLangVertex : EShLangFragment;
    glslang::TShader parsed(language);
    const char* text = shader.bytes.data();
    const int length = static_cast<int>(shader.bytes.size());
    parsed.setStringsWithLengths(&text, &length, 1);
    // Browsers let a global start from a uniform.
    parsed.setPreamble("#extension GL_EXT_shader_non_constant_global_initializers : enable\n");
    if (!parsed.parse(GetDefaultResources(), 100, false, EShMsgSuppressWarnings))
        refuseWithLog(parsed.getInfoLog(), shader.file);

    glslang::TProgram program;
    program.addShader(&parsed);
    if (!program.link(EShMsgSuppressWarnings)) refuseWithLog(program.getInfoLog(), shader.file);
    std::vector<std::uint32_t> spirv;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*program.getIntermediate(language), spirv, &logger);
    return spirv;
}

}  // namespace quadshot
