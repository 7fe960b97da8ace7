#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/import/creator/asset_index.h"

namespace quadshot::testing {

TEST(Text, GlobsKeepSingleStarsWithinAFolder) {
    EXPECT_TRUE(matchesGlob("ui/*.json", "ui/a.json"));
    EXPECT_FALSE(matchesGlob("ui/*.json", "ui/deep/a.json"));
    EXPECT_TRUE(matchesGlob("ui/**/a.json", "ui/a.json"));
    EXPECT_TRUE(matchesGlob("**/?.json", "ui/deep/a.json"));
    EXPECT_TRUE(matchesGlob("ui/??.json", "ui/商店.json"));
    EXPECT_FALSE(matchesGlob("*a*a*a*a*a*a*a*a*a*a*a*a*b", std::string(200, 'a')));
}

TEST(Text, NumbersAreReadAsPeopleSpellThem) {
    EXPECT_EQ(parseNumber(" +1.50 "), 1.5);
    EXPECT_EQ(parseNumber(".5"), 0.5);
    EXPECT_EQ(parseNumber("1E2"), 100);
    for (const char* refused : {"", "1,5", "nan", "inf", "1e999", "3px"})
        EXPECT_EQ(parseNumber(refused), std::nullopt) << refused;
}

TEST(Text, ASuggestionHasSomethingInCommonWithTheWord) {
    constexpr std::array<std::string_view, 2> known{"x", "scale"};
    EXPECT_EQ(didYouMean("scael", known), "; did you mean \"scale\"?");
    EXPECT_EQ(didYouMean("X", known), "; did you mean \"x\"?");
    EXPECT_EQ(didYouMean("y", known), "");
}

TEST(Text, PrintableTextHasNoControlCharacter) {
    EXPECT_TRUE(rc::check([](const std::string& text) {
        const std::string safe = printable(text);
        RC_ASSERT(std::ranges::none_of(safe, [](unsigned char c) { return c < 0x20 || c == 0x7f; }));
        RC_ASSERT(validUtf8(safe) == safe);
    }));
}

TEST(Text, AQuotedNulDoesNotEndAMessage) {
    EXPECT_EQ(inQuotes(std::string_view("a\0b", 3)), R"("a\x00b")");
}

TEST(Text, ShorteningKeepsCharactersWhole) {
    for (const char32_t character : {U'\u00E9', U'\u4E2D', U'\U0001F600'}) {
        for (std::size_t padding = 0; padding < 4; ++padding) {
            const std::string edge(padding, 'a');
            const std::string text = shortened(fmt::format("{0}{1}{0}", edge, toUtf8(std::u32string(200, character))));
            EXPECT_EQ(validUtf8(text), text);
            EXPECT_NEAR(static_cast<double>(text.size()), 240, 3);
        }
    }
}

TEST(Encoding, Base64ComesBack) {
    EXPECT_EQ(toBase64("quad"), "cXVhZA==");
    EXPECT_TRUE(rc::check([](const std::string& bytes) { RC_ASSERT(fromBase64(toBase64(bytes)) == bytes); }));
}

TEST(JsonText, AnyTextComesBack) {
    EXPECT_TRUE(rc::check([](const std::string& text) {
        Diagnostics diagnostics;
        RC_ASSERT(parseJson({"a.json", toText(Json::Array{text})}, diagnostics).at(0).text() == validUtf8(text));
    }));
}

TEST(JsonText, KeysKeepTheirOrderAndWholeNumbersStayWhole) {
    const Json json =
        Json::Object{{"z", 3.0}, {"a", Json::Array{-0.0, 0.1F, 1e15, 1e300, std::nan("")}}, {"none", Json::Object{}}};
    EXPECT_EQ(toText(json), R"({
  "z": 3,
  "a": [
    0,
    0.1,
    1000000000000000,
    1e+300,
    null
  ],
  "none": {}
}
)");
}

TEST(JsonText, NothingInItActsOnALog) {
    EXPECT_EQ(toText("##[error]\x7f\x1b"), "\"##\\u005berror]\\u007f\\u001b\"\n");
    EXPECT_EQ(toText(Json::Object{{"\xff##[", 1}}), "{\n  \"\uFFFD##\\u005b\": 1\n}\n");
}

TEST(JsonText, ValuesKnowWhereTheyWereWritten) {
    Diagnostics diagnostics;
    const Json json = parseJson({"a.json", "{\r\n  // note\r\n  \"a\": [10,\r\n \"x\"]}"}, diagnostics);
    EXPECT_EQ(json["a"].at(0).position, (TextPosition{3, 9}));
    EXPECT_EQ(json["a"].at(1).position, (TextPosition{4, 2}));
}

TEST(CreatorProject, AScriptsIdPacksThreeDigitsIntoTwoCharacters) {
    EXPECT_EQ(creator::scriptId("12345000-001f-ff04-0000-000000000041"), "12345AAAB//BAAAAAAAAABB");
}

}  // namespace quadshot::testing
