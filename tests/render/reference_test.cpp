#include <algorithm>

#include <gmock/gmock.h>

#include "core/base/text.h"
#include "core/image/decode.h"
#include "core/platform/disk.h"
#include "core/scene/nodes/creator_label/painted_label.h"
#include "tests/render/cpu_checks.h"
#include "tests/render/open_backend.h"
#include "tests/support/reference_case.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

/// The dynamic atlas is off, as in the engine's picture, unless it is asked for.
std::unique_ptr<LoadedScene> loadAtItsFrame(const ReferenceCase& reference, Diagnostics& diagnostics,
                                            bool dynamicAtlas = false) {
    Settings flags;
    if (reference.isFromEditor()) {
        flags.size = {reference.expected["size"].at(0).integer(), reference.expected["size"].at(1).integer()};
        flags.dynamicAtlas = dynamicAtlas;
        // The engine drew these as its preview does, and without the projects' scripts.
        flags.autoAtlas = false;
        flags.scriptsAsClasses = false;
        flags.framing = Framing::Saved;
        flags.frames = FrameNumbers{reference.expected["frame"].integer()};
    }
    // NOLINTNEXTLINE(modernize-make-unique): a scene cannot be moved, so it is made in place
    std::unique_ptr<LoadedScene> scene(new LoadedScene(Loader().load(reference.scene, flags, diagnostics)));
    scene->director.advanceTo(reference.expected["frame"].integer());
    return scene;
}

std::size_t drawsToPaint(const DrawList& list) {
    std::size_t count = list.draws.size() + (list.overlay != nullptr);
    for (const auto& earlier : list.earlierTargets) count += earlier->draws.size();
    return count;
}

std::string testNameOf(const ::testing::TestParamInfo<ReferenceCase>& info) {
    // Two engines can have a case of one name.
    std::string name = info.param.name + "_" + std::to_string(info.index);
    std::ranges::replace(name, '-', '_');
    return name;
}

void expectLabel(const Node& node, const EngineProfile& engine, const Json& wanted) {
    SCOPED_TRACE(wanted["node"].text());
    EXPECT_NEAR(node.transform.contentSize.x, wanted["size"].at(0).number(), 0.02);
    EXPECT_NEAR(node.transform.contentSize.y, wanted["size"].at(1).number(), 0.02);
    if (!wanted.has("lines")) return;
    const FittedText text =
        fitPaintedText(*node.description->as<CreatorLabelProps>(), node.transform.contentSize, engine.text);
    EXPECT_EQ(text.fontSize, wanted["paintedAt"].number());
    ASSERT_EQ(text.lines.size(), wanted["lines"].items().size());
    for (std::size_t i = 0; i < text.lines.size(); ++i) EXPECT_EQ(toUtf8(text.lines[i]), wanted["lines"].at(i).text());
}

}  // namespace

class Reference : public ::testing::TestWithParam<ReferenceCase> {
protected:
    static void SetUpTestSuite() { backend = openBackend("egl"); }
    static void TearDownTestSuite() { backend.reset(); }

    static inline std::unique_ptr<Backend> backend;
    Diagnostics diagnostics;
};

TEST_P(Reference, HasTheEnginesCounts) {
    const Json& expected = GetParam().expected;
    const auto scene = loadAtItsFrame(GetParam(), diagnostics);
    const Statistics counts = FrameCounter().count(scene->director.frame());
    EXPECT_EQ(counts.drawCalls, expected["drawCalls"].number());
    EXPECT_FALSE(diagnostics.has(Warning::UnknownKey));

    if (expected.has("drawCallsDynamicAtlas")) {
        EXPECT_EQ(diagnostics.has(Warning::BlendSumQuirk),
                  GetParam().name == "blend-factor-sum" || GetParam().name == "effect-batching");
        const auto packed = loadAtItsFrame(GetParam(), diagnostics, true);
        EXPECT_EQ(packed->director.frame().list.draws.size(), expected["drawCallsDynamicAtlas"].number());
        return;
    }
    EXPECT_EQ(counts.vertices, expected["vertices"].number());
    const bool meetsQuirk = std::ranges::any_of(warningNames, [&](const auto& named) {
        return named.first.ends_with("-quirk") && diagnostics.has(named.second);
    });
    // A random scene may or may not meet one.
    if (GetParam().name.starts_with("harsh-")) return;
    EXPECT_EQ(meetsQuirk, GetParam().name.starts_with("quirk-"));
}

TEST_P(Reference, HasTheEnginesPicture) {
    const auto scene = loadAtItsFrame(GetParam(), diagnostics);
    const DrawList& list = scene->director.frame().list;
    const std::size_t issuedBefore = backend->drawsIssued();
    const Image picture = backend->paint(list);
    EXPECT_EQ(backend->drawsIssued() - issuedBefore, drawsToPaint(list));
    EXPECT_THAT(GetParam().pictureFaults(picture), ::testing::IsEmpty());
    if (GetParam().expected["bitIdentical"].boolean() && backend->renderer() == referenceRenderer) {
        EXPECT_TRUE(picture == decodeImage(readFile(GetParam().picture)));
    }

    DrawList optimized = list;
    batch(scene->director.plan(), *scene->description.engine, Batching::Optimized, optimized);
    EXPECT_LE(optimized.draws.size(), list.draws.size());
    EXPECT_TRUE(backend->paint(optimized) == picture);
}

TEST_P(Reference, HasTheEnginesPictureWithNoGl) {
    const auto scene = loadAtItsFrame(GetParam(), diagnostics);
    const DrawList& list = scene->director.frame().list;
    const std::unique_ptr<Backend> cpu = openBackend("cpu");
    const Image picture = cpu->paint(list);
    EXPECT_EQ(cpu->drawsIssued(), drawsToPaint(list));
    EXPECT_TRUE(isTheSameAtEveryWidth(list, picture));
    EXPECT_THAT(GetParam().pictureFaults(picture), ::testing::IsEmpty());
    EXPECT_TRUE(isCloseToGl(picture, backend->paint(list)));
}

INSTANTIATE_TEST_SUITE_P(, Reference, ::testing::ValuesIn(referenceCases()), testNameOf);

TEST(References, HaveTheEnginesLabels) {
    std::size_t checked = 0;
    for (const ReferenceCase& reference : referenceCases()) {
        const Json labels = reference.labels();
        if (labels.items().empty()) continue;
        SCOPED_TRACE(reference.name);
        Diagnostics diagnostics;
        const auto scene = loadAtItsFrame(reference, diagnostics);
        const NodeTree& tree = scene->director.stage().tree;
        std::size_t next = 0;
        for (NodeId id = 0; id < tree.size(); ++id) {
            if (tree[id].description->as<CreatorLabelProps>() != nullptr)
                expectLabel(tree[id], *scene->description.engine, labels.at(next++));
        }
        checked += next;
    }
    EXPECT_EQ(checked, 72U);
}

TEST(References, LookTheSameOnEglAndOsMesa) {
    const auto paintAll = [](std::string_view name) {
        const std::unique_ptr<Backend> backend = openBackend(name);
        std::map<std::string, Image> pictures;
        for (const ReferenceCase& reference : referenceCases()) {
            Diagnostics diagnostics;
            pictures[reference.picture.string()] =
                backend->paint(loadAtItsFrame(reference, diagnostics)->director.frame().list);
        }
        return pictures;
    };
    const std::map<std::string, Image> egl = paintAll("egl");
    const std::map<std::string, Image> osmesa = paintAll("osmesa");
    EXPECT_GE(egl.size(), 133U);
    for (const auto& [name, picture] : egl) EXPECT_TRUE(picture == osmesa.at(name)) << name;
}

}  // namespace quadshot::testing
