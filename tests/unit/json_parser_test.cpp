#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/base/text.h"

namespace quadshot::testing {
namespace {

Json parsedText(const std::string& text) {
    Diagnostics diagnostics;
    return parseJson({"a.json", text}, diagnostics);
}

void expectSameTree(const Json& ours, const nlohmann::json& theirs) {
    EXPECT_EQ(ours.isNull(), theirs.is_null());
    EXPECT_EQ(ours.boolean(), theirs == true);
    EXPECT_EQ(ours.number(), theirs.is_number() ? theirs.get<double>() : 0);
    EXPECT_EQ(ours.text(), theirs.is_string() ? theirs.get<std::string>() : "");
    ASSERT_EQ(ours.items().size() + ours.members().size(), theirs.is_structured() ? theirs.size() : 0);
    for (std::size_t i = 0; i < ours.items().size(); ++i) expectSameTree(ours.at(i), theirs.at(i));
    for (const Json::Member& member : ours.members()) expectSameTree(member.value, theirs.at(member.key));
}

}  // namespace

TEST(JsonParser, AgreesWithTheLibraryOnDamagedText) {
    const std::string whole = R"(/* a */ {"a": [0, -1.5e+3, 18446744073709551616, true, null], // b
        "商": {"": "x\n\u00e9\ud83d\ude00", "b": false, "": "店"}})";
    const std::vector<std::string> parts{"",  "\"", "\\", "/", "*", "\n", "\t", "0",    "-",    ".",   "e",
                                         "[", "]",  "{",  "}", ":", "u",  " ",  "\xE5", "\x80", "e999"};
    std::minstd_rand random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): the test is to be repeatable
    int accepted = 0;
    for (int trial = 0; trial < 3000; ++trial) {
        std::string text = whole;
        const std::size_t at = random() % (text.size() + 1);
        const std::size_t length = random() % 3;
        text.replace(at, length, parts[random() % parts.size()]);
        SCOPED_TRACE(text);
        const auto theirs = nlohmann::json::parse(text, nullptr, false, true);
        if (theirs.is_discarded()) {
            EXPECT_THROW(parsedText(text), InputError);
        } else {
            expectSameTree(parsedText(text), theirs);
            ++accepted;
        }
    }
    EXPECT_GT(accepted, 300);
}

TEST(JsonParser, CountsColumnsInCharacters) {
    const Json json = parsedText("[\"商店\", 1, /* 商\n店 */ 2, \"\\t\", 3,\n]");
    EXPECT_EQ(json.at(1).position, (TextPosition{1, 8}));
    EXPECT_EQ(json.at(2).position, (TextPosition{2, 6}));
    EXPECT_EQ(json.at(4).position, (TextPosition{2, 15}));
}

TEST(JsonParser, TakesOneTrailingCommaAfterAValue) {
    EXPECT_EQ(toLine(parsedText(R"({"a": [1, /* b */ ], })")), R"({"a": [1]})");
    for (const char* text : {"[,]", "{,}", "[1,,]", "[1,}", "1,", R"({"a":,})"})
        EXPECT_THROW(parsedText(text), InputError) << text;
}

}  // namespace quadshot::testing
