#include <fmt/format.h>
#include <gmock/gmock.h>
#include <rapidcheck.h>

#include "core/draw/coverage_index.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

using ::testing::ElementsAre;

TEST(CoverageIndex, AgreesWithAGridOfPixels) {
    EXPECT_TRUE(rc::check([] {
        constexpr int side = 37;
        CoverageIndex index({side, side});
        std::map<std::pair<int, int>, std::uint32_t> grid;
        // These change no value, but decide at which step the list of boxes turns into a tree.
        for (int count = *rc::gen::element(0, 500, 600); count > 0; --count) index.raise({0, 0, 1, 1}, 0);
        for (int step = 0; step < 20; ++step) {
            const auto edge = [] { return *rc::gen::resize(100, rc::gen::inRange(0, side + 1)); };
            const PixelBox box{edge(), edge(), edge(), edge()};
            const auto value = static_cast<std::uint32_t>(edge());
            std::uint32_t highest = 0;
            for (int y = box.y0; y < box.y1; ++y) {
                for (int x = box.x0; x < box.x1; ++x)
                    highest = std::max(highest, std::exchange(grid[{x, y}], std::max(grid[{x, y}], value)));
            }
            RC_ASSERT(index.highest(box) == highest);
            index.raise(box, value);
        }
    }));
}

TEST(Queue, LanesRunInOrderAndTiesKeepTheTreesOrder) {
    TestScene scene(TestScene::holding(R"(
        {"name": "above", "type": "LayerColor", "globalZOrder": 2}, {"name": "tied", "type": "LayerColor", "globalZOrder": 2},
        {"name": "zero", "type": "LayerColor"}, {"name": "glass", "type": "Sprite3D", "model": "cube.obj", "opacity": 9, "position": [32, 32]},
        {"name": "solid", "type": "Sprite3D", "model": "cube.obj", "position": [32, 32]}, {"name": "below", "type": "LayerColor", "globalZOrder": -1})"));
    EXPECT_THAT(scene.order(), ElementsAre("/below", "/solid", "/glass", "/zero", "/above", "/tied"));
}

TEST(Queue, AGroupThatIsNotOpenedOrNotClosedIsABug) {
    RenderQueue queue;
    EXPECT_THROW(queue.submit({CloseGroup{}}), std::logic_error);
    queue.submit({OpenGroup{}});
    EXPECT_THROW(queue.sort(), std::logic_error);
}

TEST(Plan, AStencilThatIsUnbalancedOrTooDeepIsABug) {
    const Material material;
    const Command reset{.material = &material, .vertices = {}};
    const StateChange begin{.operation = BeginStencil{&reset}};
    const StateChange use{.operation = UseStencil{}};
    const StateChange end{.operation = EndStencil{}};
    const auto flatten = [&](int begun, int ended) {
        RenderQueue queue;
        for (int i = 0; i < begun; ++i) {
            queue.submit({&begin});
            queue.submit({&use});
        }
        for (int i = 0; i < ended; ++i) queue.submit({&end});
        Plan plan;
        plan.append({}, {}, queue);
        return plan.commands.size();
    };
    EXPECT_EQ(flatten(8, 8), 8U);
    EXPECT_THROW(flatten(9, 9), std::logic_error);
    EXPECT_THROW(flatten(2, 1), std::logic_error);
    EXPECT_THROW(flatten(1, 2), std::logic_error);
}

TEST(Batcher, RecordsEveryReasonForABreak) {
    TestScene scene(TestScene::holding(R"({"type": "Sprite", "image": "red.png"},
        {"type": "Sprite", "image": "blue.png", "blend": "additive", "shader": {"fragment": "grey.frag"}, "globalZOrder": 1})"));
    std::vector<std::string_view> reasons;
    scene.frame().list.draws.at(1).reasons.forEach([&](Reason reason) { reasons.push_back(nameOf(reason)); });
    EXPECT_THAT(reasons, ElementsAre("texture", "blend", "shader", "queue"));
}

TEST(Batcher, CreatorsBufferHoldsOneQuadFewer) {
    const auto drawCalls = [](int count) {
        return TestScene(
                   TestScene::holding(
                       fmt::format(R"({{"type": "Sprite", "image": "pixel.png", "repeat": {{"count": {}}}}})", count),
                       R"("engine": "creator-2",)"))
            .count()
            .drawCalls;
    };
    EXPECT_EQ(drawCalls(16'383), 1U);
    EXPECT_EQ(drawCalls(16'384), 2U);
}

TEST(Optimizer, DropsWhatCannotReachAPixel) {
    TestScene scene(TestScene::holding(R"(
        {"name": "clear", "type": "Sprite", "image": "red.png", "opacity": 0},
        {"name": "erases", "type": "Sprite", "image": "red.png", "opacity": 0, "blend": "none"},
        {"name": "away", "type": "LayerColor", "position": [100, 0]},
        {"type": "ClippingNode", "stencil": {"type": "LayerColor", "contentSize": [8, 8]}, "children": [{"type": "LayerColor", "position": [20, 20]}]})"));
    scene.scene.director.batching = Batching::Optimized;
    EXPECT_THAT(scene.order(), ElementsAre("/erases"));
}

TEST(Optimizer, LetsWhatNothingCoversWaitForTheLastOfItsKind) {
    // Each badge reaches under the next row, so rows and badges must alternate, but the labels need not.
    TestScene scene(TestScene::holding(R"({"repeat": {"count": 4, "step": [0, 12]}, "children": [
        {"type": "Sprite", "image": "red.png", "anchorPoint": [0, 0], "contentSize": [60, 10]},
        {"type": "Sprite", "image": "blue.png", "anchorPoint": [0, 0], "contentSize": [10, 14]},
        {"type": "Sprite", "image": "green.png", "anchorPoint": [0, 0], "contentSize": [10, 8], "position": [30, 0]}]})"));
    scene.scene.director.batching = Batching::Optimized;
    EXPECT_EQ(scene.count().drawCalls, 9U);
}

TEST(MaterialTable, TellsProgramsApartByTheStagesThatRun) {
    const auto replacingFragment = [](Program program) {
        program.name = "mine";
        program.fragment = {"mine.frag", "void main() {}"};
        program.customFragment = true;
        return program;
    };
    MaterialTable table;
    const Program* fromSprite = table.intern(replacingFragment(Program::sprite()));
    EXPECT_EQ(fromSprite->kind(), ProgramKind::Custom);
    EXPECT_EQ(fromSprite, table.intern(replacingFragment(Program::grey())));
    EXPECT_NE(fromSprite, table.intern(replacingFragment(Program::drawNode())));
    EXPECT_NE(table.sprite, table.intern(Program::sprite().withKind(ProgramKind::Grey)));
}

}  // namespace quadshot::testing
