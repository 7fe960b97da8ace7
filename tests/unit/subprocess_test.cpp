#include "core/platform/subprocess.h"

#include <vector>

#include <gtest/gtest.h>

namespace quadshot {
namespace {

using Words = std::vector<std::string>;

TEST(RunProgram, PassesMoreBytesBothWaysThanAPipeHolds) {
    const std::string input = std::string(1 << 20, 'a') + '\0' + "z";
    EXPECT_TRUE(runProgram(Words{"cat"}, input).value().output == input);
    EXPECT_EQ(runProgram(Words{"cat"}).value().output, "");
}

TEST(RunProgram, GivesArgumentsAsTheyAre) {
    EXPECT_EQ(runProgram(Words{"printf", "%s|", "$HOME; *", ""}).value().output, "$HOME; *||");
}

TEST(RunProgram, TellsAFailureFromAProgramThatIsNotThere) {
    const ProgramResult failed = runProgram(Words{"sh", "-c", "echo why >&2; exit 7"}).value();
    EXPECT_EQ(failed.status, 7);
    EXPECT_EQ(failed.errors, "why\n");
    EXPECT_FALSE(runProgram(Words{"quadshot-has-no-such-program"}));
}

}  // namespace
}  // namespace quadshot
