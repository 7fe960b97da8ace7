#include "core/shader/engine_uniforms.h"

#include <cmath>

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

#include "core/base/portable_math.h"
#include "core/base/text.h"

namespace quadshot {
namespace {

constexpr float creatorFps = 60;

template <typename Numbers>
std::vector<float> floatsOf(const Numbers& numbers) {
    return {glm::value_ptr(numbers), glm::value_ptr(numbers) + sizeof numbers / sizeof(float)};
}

/// CC_Random01 stays 0, to keep frames repeatable.
std::vector<float> cocos2dxValue(std::string_view name, const EngineUniforms& engine) {
    const float t = engine.time;
    if (name == "CC_MVPMatrix") return floatsOf(engine.modelViewProjection);
    if (name == "CC_PMatrix") return floatsOf(engine.viewProjection);
    if (name == "CC_MVMatrix") return floatsOf(Mat4(1));
    if (name == "CC_NormalMatrix") return floatsOf(glm::mat3(1));
    if (name == "CC_Time") return {t / 10, t, t * 2, t * 4};
    if (name == "CC_SinTime") return {t / 8, t / 4, t / 2, math::sin(t)};
    if (name == "CC_CosTime") return {t / 8, t / 4, t / 2, math::cos(t)};
    return {};
}

/// The projection holds the whole product of the matrices.
std::vector<float> creator2Value(std::string_view name, const EngineUniforms& engine) {
    const float t = engine.time;
    if (name == "cc_matViewProj" || name == "cc_matProj") return floatsOf(engine.modelViewProjection);
    if (name == "cc_matView" || name == "cc_matViewInv" || name == "cc_matWorld" || name == "cc_matWorldIT")
        return floatsOf(Mat4(1));
    if (name == "cc_time") return {t, t > 0 ? 1 / creatorFps : 0, std::round(t * creatorFps), 0};
    return {};
}

std::vector<float> creator3Value(std::string_view name, const EngineUniforms& engine) {
    const Vec2 size = engine.targetSize;
    if (name == "cc_matViewProj") return floatsOf(engine.modelViewProjection);
    if (name == "cc_matViewProjInv") return floatsOf(glm::inverse(engine.modelViewProjection));
    if (name == "cc_matView") return floatsOf(engine.worldToCamera);
    if (name == "cc_matViewInv") return floatsOf(glm::inverse(engine.worldToCamera));
    if (name == "cc_matProj") return floatsOf(engine.projection);
    if (name == "cc_matProjInv") return floatsOf(glm::inverse(engine.projection));
    if (name == "cc_matWorld" || name == "cc_matWorldIT") return floatsOf(Mat4(1));
    // The fourth number says which way up the device's clip space and screen are. WebGL's is 3.
    if (name == "cc_cameraPos") return floatsOf(Vec4(Vec3(glm::inverse(engine.worldToCamera)[3]), 3));
    if (name == "cc_time") return {engine.time, 1 / creatorFps, std::round(engine.time * creatorFps), 0};
    if (name == "cc_screenSize" || name == "cc_nativeSize") return floatsOf(Vec4(size, 1.F / size));
    if (name == "cc_screenScale") return {1, 1, 1, 1};
    return {};
}

std::vector<float> engineValue(std::string_view name, ShaderDialect dialect, const EngineUniforms& engine) {
    if (dialect == ShaderDialect::Cocos2dx) return cocos2dxValue(name, engine);
    return dialect == ShaderDialect::Creator2 ? creator2Value(name, engine) : creator3Value(name, engine);
}

}  // namespace

std::vector<float> uniformValue(const ShaderVariable& uniform, const CompiledProgram& program, const Uniforms* given,
                                const EngineUniforms& engine) {
    const bool isGiven = given != nullptr && given->contains(uniform.name);
    std::vector<float> values = isGiven ? given->at(uniform.name) : engineValue(uniform.name, program.dialect, engine);
    // An array may be given in part.
    if (values.size() % uniform.width() != 0 && program.dialect == ShaderDialect::Cocos2dx && uniform.isUsed) {
        throw InputError(program.location(),
                         fmt::format("the uniform {} takes {}, but the scene gives it {}", inQuotes(uniform.name),
                                     counted(uniform.scalars(), "number"), values.size()));
    }
    values.resize(uniform.scalars());
    return values;
}

bool followsTime(std::string_view uniform) {
    return uniform == "CC_Time" || uniform == "CC_SinTime" || uniform == "CC_CosTime" || uniform == "cc_time";
}

}  // namespace quadshot
