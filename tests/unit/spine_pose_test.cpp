#include <array>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "core/base/json.h"
#include "core/platform/disk.h"
#include "core/skeleton/playhead.h"
#include "core/skeleton/spine/pose.h"
#include "tests/support/test_scene.h"

namespace quadshot::spine {

TEST(SpinePose, HasTheEnginesBoneMatrices) {
    for (const std::string name : {"inherit", "constraints"}) {
        Diagnostics diagnostics;
        const Path folder = testing::sourcePath("tests/references/creator2");
        const SkeletonData data =
            readSkeleton(readFile(folder / "probes/assets/spine" / (name + ".json")), diagnostics);
        const Json expected = parseJson(readFile(folder / "expected" / ("spine-" + name + ".json")), diagnostics);
        const Atlas noRegions;
        const Rig rig(data, noRegions, none);
        Pose pose(rig);
        pose.set(nullptr, 0);

        const Json::Object& bones = expected.at(0).at(1).members();
        ASSERT_EQ(bones.size(), data.bones.size());
        for (const auto& [bone, numbers, position] : bones) {
            const auto& [axes, origin] = pose.bones.at(indexOf(data.bones, bone)).world;
            const std::array actual{axes[0].x, axes[1].x, axes[0].y, axes[1].y, origin.x, origin.y};
            for (std::size_t i = 0; i < actual.size(); ++i)
                EXPECT_NEAR(actual[i], numbers.at(i).number(), i < 4 ? 0.0002 : 0.01)
                    << name << " " << bone << " " << i;
        }
    }
}

TEST(SpinePose, SlotsThatAreNotShiftedFillTheGaps) {
    std::vector<Index> order(5);
    arrangeSlots(std::array{SlotShift{0, 3}, SlotShift{4, -4}}, order);
    EXPECT_EQ(order, (std::vector<Index>{4, 1, 2, 0, 3}));
    arrangeSlots(std::array{SlotShift{0, -1}, SlotShift{1, 1}, SlotShift{3, -1}, SlotShift{9, -8}}, order);
    EXPECT_EQ(order, (std::vector<Index>{0, 2, 1, 3, 4}));
}

TEST(SpinePose, ASequenceRunsAsItsModeSays) {
    using enum SequenceStep::Mode;
    const auto shown = [](SequenceStep::Mode mode) {
        std::string pictures;
        for (int step = 0; step < 7; ++step)
            pictures += std::to_string(SequenceStep{mode, 0, 0.1}.pictureAfter(step * 0.1, 3));
        return pictures;
    };
    EXPECT_EQ(shown(Hold), "0000000");
    EXPECT_EQ(shown(Once), "0122222");
    EXPECT_EQ(shown(Loop), "0120120");
    EXPECT_EQ(shown(PingPong), "0121012");
    EXPECT_EQ(shown(OnceReverse), "2100000");
    EXPECT_EQ(shown(LoopReverse), "2102102");
    EXPECT_EQ(shown(PingPongReverse), "2101210");
}

TEST(SpinePose, ACacheIsOneSampleAheadAndStartsAgainAfterItsLast) {
    skeleton::Playhead playhead({.duration = 0.04, .loops = true, .isCached = true});
    for (const int sixtieths : {1, 2, 3, 1, 2}) {
        EXPECT_NEAR(playhead.time(), sixtieths / 60.0, 1e-9);
        playhead.advance(1.0 / 60);
    }
}

}  // namespace quadshot::spine
