#include "core/text/markup.h"

#include <gmock/gmock.h>

namespace quadshot {

TEST(Markup, StylesNestAndAnyClosingTagEndsTheLatest) {
    const std::vector<MarkupRun> runs = parseMarkup("<color=RED>a<size=12>b</color>c</x>");
    ASSERT_EQ(runs.size(), 3U);
    EXPECT_EQ(runs[1].style.size, 12.F);
    EXPECT_EQ(runs[2].style.size, std::nullopt);
    EXPECT_EQ(runs[2].style.color, (Color{255, 0, 0}));
}

TEST(Markup, TextAfterTheLastTagLosesOneStyle) {
    EXPECT_EQ(parseMarkup("<color=red>open").at(0).style.color, std::nullopt);
}

TEST(Markup, LoneBracketsAndEntitiesAreText) {
    EXPECT_EQ(parseMarkup("1 < 2 &amp;lt; <b>x</b>").at(0).text, "1 < 2 &lt; ");
}

TEST(Markup, AClosingBracketBeforeTheFirstTagMakesAllTheRestText) {
    EXPECT_EQ(parseMarkup("2 > 1 <b>x</b>").at(0).text, "2 > 1 <b>x</b>");
    EXPECT_EQ(parseMarkup("<b>2 > 1</b>").at(0).text, "2 > 1");
}

TEST(Markup, OnlySomeEnginesKnowTheNoBreakSpace) {
    EXPECT_EQ(parseMarkup("a&nbsp;b").at(0).text, "a b");
    EXPECT_EQ(parseMarkup("a&nbsp;b", {.richTextReadsNbsp = false}).at(0).text, "a&nbsp;b");
}

TEST(Markup, AnImageNeedsItsNameInQuotes) {
    EXPECT_TRUE(parseMarkup("<img src=gem />").empty());
}

TEST(Markup, AnImageHasItsAttributes) {
    const MarkupImage image = parseMarkup("<img src='a b' height=30 align=top offset=2,-3 />").at(0).image.value();
    EXPECT_EQ(image.name, "a b");
    EXPECT_EQ(image.size, Vec2(0, 30));
    EXPECT_EQ(image.align, MarkupImage::Align::Top);
    EXPECT_EQ(image.offset, Vec2(2, -3));
}

}  // namespace quadshot
