#include "core/import/glob_set.h"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

TEST(GlobSet, FindsWhatTryingEachPatternWould) {
    const std::vector<std::string> globs{"**",          "*",   "a",     "a/b.json",   "**/b.json",
                                         "a/**/b.json", "a/*", "?/b.*", "***/b.json", "**/a/**",
                                         "*b*",         "",    "c/a"};
    const GlobSet set(globs);
    for (const std::string_view path : {"b.json", "a/b.json", "a/c/b.json", "c/a/x.fire", "ab.json", "x"}) {
        std::vector<std::size_t> expected;
        for (std::size_t i = 0; i < globs.size(); ++i) {
            if (matchesGlob(globs[i], path) || (!globs[i].ends_with('*') && matchesGlob(globs[i] + "/**", path)))
                expected.push_back(i);
        }
        EXPECT_EQ(set.matching(path), expected) << path;
    }
}

TEST(GlobSet, TriesOnlyThePatternsThatCouldFit) {
    std::vector<std::string> globs;
    for (int i = 0; i < 1000; ++i) {
        globs.push_back(fmt::format("assets/scenes/{:04}/main.json", i));
        globs.push_back(fmt::format("assets/scenes/**/{:04}/*.json", i));
        globs.push_back(fmt::format("**/*{:04}*/**", i));
    }
    EXPECT_EQ(GlobSet(globs).candidatesFor("assets/scenes/0500/main.json"), (std::set<std::size_t>{1500, 1501, 1502}));
}

}  // namespace

}  // namespace quadshot
