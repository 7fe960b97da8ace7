#include <gtest/gtest.h>

#include "core/platform/disk.h"
#include "tests/support/reader_harness.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(FuzzInputs, SeedsAreReadAndFindsDoNoHarm) {
    int readers = 0;
    for (const auto& folder : std::filesystem::directory_iterator(sourcePath("tests/fuzz/inputs"))) {
        const ReaderHarness harness(folder.path().filename().string());
        for (const auto& input : std::filesystem::directory_iterator(folder)) {
            const bool isMeantToBeRefused = input.path().filename().string().starts_with("refused-");
            EXPECT_EQ(harness.accepts(readFile(input).bytes), !isMeantToBeRefused) << input;
        }
        ++readers;
    }
    EXPECT_GE(readers, 25);
}

}  // namespace quadshot::testing
