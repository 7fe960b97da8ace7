#include <cmath>

#include <gtest/gtest.h>

#include "core/platform/disk.h"
#include "core/ui/document.h"
#include "core/ui/uniform_values.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

const Path clipReferences = sourcePath("tests/references/creator3-clips");

void expectEngineNumbers(const ui::Node& node, const Json& engine) {
    const auto expectAll = [&](const char* key, std::initializer_list<double> numbers, double slack) {
        std::size_t index = 0;
        for (const double number : numbers) EXPECT_NEAR(number, engine[key].at(index++).number(), slack) << key;
    };
    SCOPED_TRACE(engine["node"].text());
    EXPECT_TRUE(engine["node"].text().ends_with(node.name)) << node.name;
    expectAll("position", {node.position.x, node.position.y}, 0.01);
    expectAll("size", {node.size.x, node.size.y}, 0.01);
    expectAll("scale", {node.scale.x, node.scale.y}, 0.001);
    const glm::dvec4 color(node.color.r, node.color.g, node.color.b, node.color.a);
    expectAll("color", {color.r, color.g, color.b, color.a}, 0);
    EXPECT_NEAR(std::remainder(node.euler.value_or(node.angles).z - engine["angle"].number(), 360), 0, 0.01);
}

}  // namespace

TEST(Creator3Clips, EachRendererHasTheEnginesNumbers) {
    Diagnostics diagnostics;
    const Json index = parseJson(readFile(clipReferences / "expected.json"), diagnostics);
    for (const Json::Member& probe : index.members()) {
        if (probe.key == "clip-uniform-idle") continue;
        SCOPED_TRACE(probe.key);
        const Json engine = parseJson(readFile(clipReferences / "expected" / (probe.key + ".json")), diagnostics);
        Settings flags;
        flags.frames = {probe.value["frame"].integer()};
        Loader loader(clipReferences);
        const LoadedScene scene = loader.load(clipReferences / probe.value["scene"].text(), flags, diagnostics);
        const ui::Document& document = *scene.document;
        std::vector<NodeId> drawn = document.activeNodes();
        std::erase_if(drawn, [&](NodeId id) { return id == ui::Document::top || !document[id].hasColor; });
        ASSERT_EQ(drawn.size(), engine.items().size());
        for (std::size_t i = 0; i < drawn.size(); ++i) expectEngineNumbers(document[drawn[i]], engine.at(i));
    }
}

TEST(Creator3Clips, AUniformTrackSetsItsOwnNumbersAndKeepsTheRest) {
    const ui::Channel green{1, {{0, {glm::dvec4(0)}}, {1, {glm::dvec4(102)}}}};
    const ui::Track track{.path = {},
                          .property = &ui::propertyNamed("Sprite.uniforms"),
                          .channels = {green},
                          .form = ui::Track::Form::Color,
                          .uniform = ui::UniformTarget{0, "ink"}};
    ui::UniformValues expected;
    expected.numbers[{0, "gain", 0}] = 2;
    const ui::PropertyValue value = track.valueAt(0.5, 0, {.asset = {std::make_shared<ui::UniformValues>(expected)}});
    expected.numbers[{0, "ink", 1}] = 0.2F;
    EXPECT_EQ(value.asset.as<ui::UniformValues>().asset->numbers, expected.numbers);
}

}  // namespace quadshot::testing
