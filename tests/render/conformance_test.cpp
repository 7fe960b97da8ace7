#include <gtest/gtest.h>

#include "core/image/decode.h"
#include "gl/painter.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

/// The share of cells whose mean is off by more than `levels` in any channel.
double shareOfCellsOff(const Image& expected, const Image& actual, int cell, int levels) {
    const Size cells{expected.size().width / cell, expected.size().height / cell};
    const auto channels = [](Color color) { return glm::ivec4(color.r, color.g, color.b, color.a); };
    double off = 0;
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) {
            glm::ivec4 sum(0);
            for (int i = 0; i < cell * cell; ++i) {
                const int x = column * cell + i % cell;
                const int y = row * cell + i / cell;
                sum += channels(actual.at(x, y)) - channels(expected.at(x, y));
            }
            off += glm::any(glm::greaterThan(glm::abs(sum), glm::ivec4(levels * cell * cell)));
        }
    }
    return off / static_cast<double>(cells.area());
}

void expectEnginesPicture(const Path& reference, const std::string& kind, const Image& actual) {
    const Image expected = decodeImage(readFile(reference));
    ASSERT_EQ(actual.size(), expected.size());
    if (kind == "none") {
        EXPECT_NE(actual, Image(actual.size(), actual.at(0, 0)));
    } else if (kind == "text") {
        EXPECT_LE(shareOfCellsOff(expected, actual, 4, 32), 0.002);
    } else {
        EXPECT_LE(shareOfCellsOff(expected, actual, 1, 2), 0.0004);
    }
}

/// Holds every case against the engine, and returns the pictures.
std::map<std::string, Image> runConformance(std::string_view backend) {
    gl::Executor executor(gl::openContext(backend));
    Loader loader;
    Diagnostics unheard;
    std::map<std::string, Image> pictures;
    const Json index = parseJson(readFile(sourcePath("tests/conformance/expected.json")), unheard);
    for (const auto& [name, expected, position] : index.members()) {
        SCOPED_TRACE(std::string(backend) + " " + name);
        Diagnostics diagnostics;
        LoadedScene scene = loader.load(sourcePath("tests/conformance/" + name + ".json"), {}, diagnostics);
        const Frame& frame = scene.director.advanceTo(expected["frame"].integer());
        const Statistics counts = FrameCounter().count(frame);
        EXPECT_EQ(counts.drawCalls, expected["drawCalls"].number());
        EXPECT_EQ(counts.vertices, expected["vertices"].number());
        EXPECT_FALSE(diagnostics.has(Warning::UnknownKey));
        const bool meetsQuirk = diagnostics.has(Warning::KerningQuirk) ||
                                diagnostics.has(Warning::NestedScissorQuirk) ||
                                diagnostics.has(Warning::HiddenScissorQuirk);
        EXPECT_EQ(meetsQuirk, name.starts_with("quirk-"));

        const std::size_t issuedBefore = executor.drawsIssued();
        const Image& picture = pictures[name] = gl::paintPlainly(executor, frame.list);
        EXPECT_EQ(executor.drawsIssued() - issuedBefore, counts.drawCalls + (frame.list.overlay != nullptr));
        expectEnginesPicture(sourcePath("tests/conformance/" + name + ".png"), expected["pixels"].text(), picture);

        DrawList optimized = frame.list;
        batch(scene.director.plan(), *scene.description.rules, Batching::Optimized, optimized);
        EXPECT_LE(optimized.draws.size(), counts.drawCalls);
        EXPECT_TRUE(gl::paintPlainly(executor, optimized) == picture);
    }
    return pictures;
}

}  // namespace

TEST(Conformance, BothBackEndsMatchTheEngineAndEachOther) {
    gl::prepareEnvironment(false);
    const std::map<std::string, Image> egl = runConformance("egl");
    const std::map<std::string, Image> osmesa = runConformance("osmesa");
    EXPECT_EQ(egl.size(), 132U);
    for (const auto& [name, picture] : egl) EXPECT_TRUE(picture == osmesa.at(name)) << name;
}

}  // namespace quadshot::testing
