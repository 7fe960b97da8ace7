#include "core/check/suite.h"

#include <gmock/gmock.h>

#include "core/base/invariant.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {

TEST(Suite, AFailedAssertionIsTheFaultOfOneScene) {
    Loader loader;
    const Case which{.name = "hud", .file = sourcePath("scenes/hud.json")};
    const CaseResult result = runCase(which, loader, false, [](LoadedScene& /*scene*/, CaseResult& partial) {
        QUADSHOT_ASSERT(partial.name.empty());
    });
    EXPECT_EQ(result.verdict, Verdict::Fault);
    ASSERT_EQ(result.findings.size(), 1U);
    EXPECT_THAT(result.findings[0].message, ::testing::StartsWith("a bug in quadshot"));
    EXPECT_EQ(result.findings[0].location.file, which.file.string());
}

}  // namespace quadshot::testing
