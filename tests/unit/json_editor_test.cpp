#include "core/base/json_editor.h"

#include <functional>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/report/unified_diff.h"
#include "tests/support/memory_files.h"

namespace quadshot {
namespace {

std::string afterEditing(const std::string& text, const std::function<void(JsonEditor&, const Json& root)>& edit) {
    JsonEditor editor({"a.json", text});
    edit(editor, editor.root());
    return EditedText(text).with(editor.takeSplices()).value().after();
}

std::string afterSetting(const std::string& text, const Json& value) {
    return afterEditing(text, [&](JsonEditor& editor, const Json& root) { editor.set(root, "k", value); });
}

TEST(JsonEditor, ReplacesOnlyTheValue) {
    EXPECT_EQ(afterSetting("\xEF\xBB\xBF{\"名前\":1.50, /* ] */ \"k\" : [1, \"]\"] , \"z\":1e3,}", 2),
              "\xEF\xBB\xBF{\"名前\":1.50, /* ] */ \"k\" : 2 , \"z\":1e3,}");
    EXPECT_EQ(afterSetting(R"({"k": 2.0})", 2), R"({"k": 2.0})");
    EXPECT_EQ(afterSetting(R"({"k": 0, "k": 1})", 2), R"({"k": 0, "k": 2})");
}

TEST(JsonEditor, FindsAValueFarIntoALongLine) {
    std::string name;
    for (int i = 0; i < 2000; ++i) name += "名";
    EXPECT_EQ(afterSetting("{\"" + name + "\":0,\"k\":0}", 1), "{\"" + name + "\":0,\"k\":1}");
}

TEST(JsonEditor, AddsAKeyInTheStyleOfTheFile) {
    const Json value = Json::Object{{"x", 1}};
    EXPECT_EQ(afterSetting(R"({"a":0})", value), R"({"a":0,"k":{"x":1}})");
    EXPECT_EQ(afterSetting(R"({"a": 0,})", value), R"({"a": 0, "k": {"x": 1},})");
    EXPECT_EQ(afterSetting("{}", value), R"({"k": {"x": 1}})");
    EXPECT_EQ(afterSetting("{\r\n\t\"a\": 0\r\n}", value),
              "{\r\n\t\"a\": 0,\r\n\t\"k\": {\r\n\t\t\"x\": 1\r\n\t}\r\n}");
    EXPECT_EQ(afterSetting("{\n  \"k\": {}\n}", value), "{\n  \"k\": {\n    \"x\": 1\n  }\n}");
}

TEST(JsonEditor, AppendsItemsLikeTheLast) {
    const auto appendTwo = [](JsonEditor& editor, const Json& root) {
        EXPECT_EQ(editor.append(root, Json::Object{{"b", 1}}), 1U);
        EXPECT_EQ(editor.append(root, Json::Object{{"c", 2}}), 2U);
    };
    EXPECT_EQ(afterEditing("[\n{\"a\":0}\n]", appendTwo), "[\n{\"a\":0},\n{\"b\":1},\n{\"c\":2}\n]");
    EXPECT_EQ(afterEditing("[\n {\n  \"a\": 0\n }\n]", appendTwo),
              "[\n {\n  \"a\": 0\n },\n {\n  \"b\": 1\n },\n {\n  \"c\": 2\n }\n]");
}

TEST(EditedText, RefusesSplicesThatOverlap) {
    EXPECT_FALSE(EditedText("abcd").with({{0, 2, "x"}, {1, 2, "y"}}));
    EXPECT_EQ(EditedText("abcd").with({{2, 2, "y"}, {2, 0, "+"}, {0, 2, "x"}}).value().after(), "x+y");
}

TEST(EditedText, WhatItCallsKeptIsInBothTexts) {
    EXPECT_TRUE(rc::check([] {
        EditedText text("the quick brown fox jumps over the lazy dog");
        std::string expected = text.after();
        for (int round = *rc::gen::inRange(1, 6); round > 0; --round) {
            const std::size_t offset = *rc::gen::inRange<std::size_t>(0, expected.size() + 1);
            const Splice splice{offset, *rc::gen::inRange<std::size_t>(0, expected.size() - offset + 1),
                                std::string(*rc::gen::inRange<std::size_t>(0, 4), '#')};
            expected.replace(splice.offset, splice.length, splice.text);
            text = text.with({splice}).value();
        }
        RC_ASSERT(text.after() == expected);
        std::string kept;
        for (const auto& [before, after, length] : text.kept()) {
            RC_ASSERT(text.before().substr(before, length) == text.after().substr(after, length));
            kept += text.after().substr(after, length);
        }
        std::erase(expected, '#');
        RC_ASSERT(kept == expected);
    }));
}

TEST(UnifiedDiff, HasHunksWithContextAndNewFiles) {
    const std::string lines = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk";
    const EditedFiles files(std::make_shared<testing::MemoryFiles>(std::map<Path, std::string>{{"/my file", lines}}));
    const auto edited = files.with({{"/my file", {{1, 0, "\nnew"}, {20, 1, "K"}}}, {"/new", {{0, 0, "x\n"}}}});
    EXPECT_EQ(edited->read("/new").bytes, "x\n");
    EXPECT_EQ(writeUnifiedDiff(*edited),
              "--- a/my file\t\n+++ b/my file\t\n@@ -1,4 +1,5 @@\n a\n+new\n b\n c\n d\n"
              "@@ -8,4 +9,4 @@\n h\n i\n j\n-k\n\\ No newline at end of file\n+K\n\\ No newline at end of file\n"
              "--- /dev/null\n+++ b/new\n@@ -0,0 +1,1 @@\n+x\n");
}

}  // namespace
}  // namespace quadshot
