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
    // The linker's messages go on in the next line, with the function's name.
    const std::size_t end = log.find('\n');
    std::string_view message = trimmed(log.substr(0, end));
    const std::string_view name = message.ends_with(':') && end != std::string::npos
                                      ? trimmed(log.substr(end, log.find_first_of("(\n", end + 1) - end))
                                      : "";
    SourceLocation location{file};
    const std::vector<std::string_view> parts = split(message, ':');
    if (parts.size() > 2 && parseInteger(parts[0]) && parseInteger(parts[1])) {
        location.position = {parseInteger(parts[1]).value_or(0), 1};
        message = trimmed(message.substr(parts[0].size() + parts[1].size() + 2));
    }
    if (constexpr std::string_view noToken = "'' :"; message.starts_with(noToken))
        message.remove_prefix(noToken.size());
    throw InputError(
        location, fmt::format("the shader does not compile: {}{}{}", trimmed(message), name.empty() ? "" : " ", name));
}

EShLanguage startGlslangFor(ShaderStage stage) {
    static const bool isStarted = glslang::InitializeProcess();
    QUADSHOT_ASSERT(isStarted);
    return stage == ShaderStage::Vertex ? EShLangVertex : EShLangFragment;
}

constexpr int oldestGlsl = 100;

}  // namespace

std::string preprocessed(const Source& shader, ShaderStage stage) {
    glslang::TShader input(startGlslangFor(stage));
    const char* source = shader.bytes.c_str();
    input.setStrings(&source, 1);
    glslang::TShader::ForbidIncluder noFiles;
    std::string text;
    if (!input.preprocess(GetDefaultResources(), oldestGlsl, EEsProfile, false, false, EShMsgSuppressWarnings, &text,
                          noFiles))
        refuseWithLog(input.getInfoLog(), shader.file);
    return text;
}

std::vector<std::uint32_t> spirvOf(const Source& shader, ShaderStage stage) {
    // glslang refuses SPIR-V as a target below ES 3.10. With no target it checks the text by the rules of its own
    // version, as a browser does, and the tree that it builds can be turned into SPIR-V all the same.
    glslang::TShader parsed(startGlslangFor(stage));
    const char* source = shader.bytes.c_str();
    parsed.setStrings(&source, 1);
    // Browsers let a global start from a uniform.
    parsed.setPreamble("#extension GL_EXT_shader_non_constant_global_initializers : enable\n");
    if (!parsed.parse(GetDefaultResources(), oldestGlsl, false, EShMsgSuppressWarnings))
        refuseWithLog(parsed.getInfoLog(), shader.file);

    glslang::TProgram program;
    program.addShader(&parsed);
    if (!program.link(EShMsgSuppressWarnings)) refuseWithLog(program.getInfoLog(), shader.file);
    std::vector<std::uint32_t> spirv;
    spv::SpvBuildLogger logger;
    glslang::GlslangToSpv(*program.getIntermediate(parsed.getStage()), spirv, &logger);
    return spirv;
}

}  // namespace quadshot
