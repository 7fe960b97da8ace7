#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/shader/compiled_program.h"
#include "core/shader/engine_uniforms.h"

namespace quadshot::testing {
namespace {

CompiledProgram compiledWith(const std::string& fragment, ShaderDialect dialect = ShaderDialect::Cocos2dx,
                             const std::string& vertex = "void main() { gl_Position = vec4(0.0); }") {
    return compileProgram(dialect, {"a.vert", vertex}, {"a.frag", fragment});
}

std::string faultOf(const CompiledProgram& program) {
    return program.fault ? describe(*program.fault) : "";
}

}  // namespace

TEST(CompiledProgram, DependsOnTimeOnlyIfMainReadsIt) {
    for (const std::string uniform : {"CC_Time", "CC_SinTime", "CC_CosTime"})
        EXPECT_TRUE(compiledWith("void main() { gl_FragColor = " + uniform + "; }").dependsOnTime()) << uniform;
    EXPECT_TRUE(compiledWith("void main() {}", ShaderDialect::Cocos2dx, "void main() { gl_Position.x = CC_Time.y; }")
                    .dependsOnTime());
    const CompiledProgram still = compiledWith(
        "// CC_Time\nuniform vec4 lifeTime; vec4 unused() { return CC_Time; } void main() { gl_FragColor = lifeTime; "
        "}");
    EXPECT_EQ(faultOf(still), "");
    EXPECT_FALSE(still.dependsOnTime());
}

TEST(CompiledProgram, ListsTheMembersOfBlocksAndStructs) {
    const CompiledProgram program = compiledWith(R"(
        struct Light { vec3 color; int steps[2]; };
        layout(std140) uniform Constants { mat3x2 turn; Light lights[2]; };
        uniform sampler2D noise;
        out vec4 color;
        void main() { color = texture(noise, turn * lights[1].color); })",
                                                 ShaderDialect::Creator3);
    ASSERT_EQ(faultOf(program), "");
    std::vector<std::string> found;
    for (const ShaderVariable& each : program.fragment.uniforms)
        found.push_back(each.name + " " + std::to_string(each.offset) + "+" + std::to_string(each.scalars()));
    EXPECT_THAT(found, ::testing::UnorderedElementsAre("turn 0+6", "lights[0].color 0+3", "lights[0].steps 3+2",
                                                       "lights[1].color 5+3", "lights[1].steps 8+2"));
    EXPECT_TRUE(program.declares("noise"));
    EXPECT_EQ(program.fragment.colorOutput, program.fragment.outputs.at(0).id);
}

TEST(CompiledProgram, HasItsFaultAtTheLineOfTheFile) {
    const std::string text =
        "/* a\r\n b */\r\n#define ONE \\\r\n 1.0 // c\r\nvoid main() { gl_FragColor = ONE * glow; }";
    EXPECT_THAT(faultOf(compiledWith(text)), ::testing::ContainsRegex("^a.frag:5:.*glow"));
    EXPECT_THAT(faultOf(compiledWith("float f() { return f(); } void main() { f(); }")),
                ::testing::EndsWith("Recursion detected: f"));
}

TEST(CompiledProgram, ComparesTheTwoStages) {
    const std::string reads = "varying vec4 tint; void main() { gl_FragColor = tint; }";
    EXPECT_THAT(faultOf(compiledWith(reads)), ::testing::HasSubstr("is not in the vertex shader"));
    EXPECT_THAT(faultOf(compiledWith(reads, ShaderDialect::Creator2, "varying vec3 tint; void main() {}")),
                ::testing::HasSubstr("another type"));
    EXPECT_EQ(faultOf(compiledWith("varying vec4 tint; void main() {}")), "");
}

TEST(CompiledProgram, KnowsWhichLoopsEnd) {
    const auto ends = [](const std::string& body) {
        const CompiledProgram program = compiledWith(
            "uniform int n; void back(inout int i) { i--; } void many() { for (int i = 0; i < 300; i++) {} }"
            "void main() { " +
            body + " }");
        EXPECT_EQ(faultOf(program), "") << body;
        return program.fragment.isKnownToEnd;
    };
    for (const char* body : {"", "for (int i = 0; i < 100; ++i) many();", "for (float x = 1.; x >= -1.; x -= .1) {}",
                             "for (int i = -4; i <= 4; i += 2) { if (i > n) break; for (int j = 0; j < 9; j++) {} }"})
        EXPECT_TRUE(ends(body)) << body;
    for (const char* body :
         {"for (;;) {}", "while (n > 0) {}", "do {} while (n > 0);", "for (int i = 0; i < n; i++) {}",
          "for (int i = 0; i < 9; i--) {}", "for (int i = 0; i < 9; i++) back(i);",
          "for (int i = 0; i < 9; i++) i = 0;", "for (int i = 0; i < 300; i++) many();",
          "for (float x = 1e8; x < 100000100.; x += 1.) {}"})
        EXPECT_FALSE(ends(body)) << body;
}

TEST(EngineUniforms, GiveCreator3TheCamerasOwnMatrices) {
    EngineUniforms engine{.targetSize = {200, 100}};
    engine.worldToCamera[3] = {-3, -4, -1000, 1};
    const auto valueOf = [&](const char* name, ShaderDialect dialect) {
        return uniformValue({.name = name, .rows = 4}, {.dialect = dialect}, nullptr, engine);
    };
    EXPECT_THAT(valueOf("cc_cameraPos", ShaderDialect::Creator3), ::testing::ElementsAre(3, 4, 1000, 3));
    EXPECT_THAT(valueOf("cc_screenSize", ShaderDialect::Creator3), ::testing::ElementsAre(200, 100, 0.005F, 0.01F));
    EXPECT_THAT(valueOf("cc_cameraPos", ShaderDialect::Creator2), ::testing::Each(0));
}

}  // namespace quadshot::testing
