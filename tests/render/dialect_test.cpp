#include <string>

#include <gtest/gtest.h>

#include "tests/render/hand_made_frame.h"

namespace quadshot::testing {

class Dialects : public HandMadeFrame, public ::testing::WithParamInterface<const char*> {
protected:
    Dialects() {
        // A thread can have only one GL back end at a time.
        backend.reset();
        backend = openBackend(GetParam());
    }

    const Program* version3(const std::string& fragment) {
        const char* vertex = R"(uniform CCCamera { mat4 cc_matViewProj; };
            in vec3 a_position; in vec4 a_unknown; out vec4 unknown;
            void main() { gl_Position = cc_matViewProj * vec4(a_position, 1); unknown = a_unknown; })";
        const Program* program = materials.intern(Program{.name = "mine",
                                                          .vertex = {"a.effect", vertex},
                                                          .fragment = {"a.effect", fragment},
                                                          .customVertex = true,
                                                          .customFragment = true,
                                                          .dialect = ShaderDialect::Creator3});
        EXPECT_FALSE(program->fault) << describe(program->fault.value_or(Diagnostic{}));
        return program;
    }
};

TEST_P(Dialects, Version3CountsRowsFromTheBottom) {
    const Program* program = version3(R"(in vec4 unknown; out vec4 color;
        void main() { color = unknown + vec4(floor(gl_FragCoord.xy) / 255.0, dFdy(gl_FragCoord.y), 0); })");
    addBand({nullptr, program, noBlend}, 0, 16);
    for (const bool fromTop : {true, false, true}) {
        DrawList frame = list();
        frame.roundsFromTop = fromTop;
        EXPECT_EQ(backend->paint(frame).at(3, 2), (Color{3, 13, 255})) << fromTop;
    }
}

TEST_P(Dialects, Version3TakesItsOwnKindsOfUniform) {
    const Program* program = version3(R"(uniform Values { uint bits; mat2x3 shape; }; out vec4 color;
        void main() { color = vec4(float(bits >> 1), shape[0].z, shape[1].x, 255) / 255.0; })");
    const Uniforms* values = materials.intern(Uniforms{{"bits", {20}}, {"shape", {1, 2, 3, 4, 5, 6}}});
    addBand({.program = program, .blend = noBlend, .uniforms = values}, 0, 16);
    EXPECT_EQ(picture().at(8, 8), (Color{10, 3, 4}));
}

TEST_P(Dialects, AGlobalOfVersion1CanStartFromAUniform) {
    const Program* program =
        customProgram("uniform float level; float twice = level * 2.0; void main() { gl_FragColor = vec4(twice); }");
    addBand({.program = program, .blend = noBlend, .uniforms = materials.intern(Uniforms{{"level", {0.1F}}})}, 0, 16);
    EXPECT_EQ(picture().at(8, 8), (Color{51, 51, 51}));
}

INSTANTIATE_TEST_SUITE_P(EachBackend, Dialects, ::testing::Values("egl", "osmesa", "cpu"));

}  // namespace quadshot::testing
