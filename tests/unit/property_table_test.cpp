#include <gmock/gmock.h>

#include "core/draw/engines/creator2.h"
#include "core/platform/disk.h"
#include "core/ui/property_json.h"
#include "core/ui/setters.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

/// Makes a node that has the property's component and no other.
ui::Document documentWithOwnerOf(const ui::Property& property) {
    ui::Document document("test", creator2Profile);
    const NodeId id = document.addNode(ui::Document::top);
    const std::string name(property.componentName());
    if (property.component) ui::addComponent(document, id, name == "Other" ? "cc.Other" : name, {});
    return document;
}

}  // namespace

TEST(PropertyTable, EachValueIsWrittenReadSetAndGotAgain) {
    using enum ui::Property::Type;
    const std::map<ui::Property::Type, const char*> examples{
        {Number, "1"},         {Pair, "[3, 4]"}, {Point, "[3, 4, 5]"}, {Scale, "[3, 4, 5]"},    {Color, R"("#102030")"},
        {Box, "[1, 2, 3, 4]"}, {Integer, "3"},   {Bits, "6"},          {Blend, R"("ONE,ONE")"}, {Text, R"("text")"}};
    Diagnostics diagnostics;
    ParseContext context{"test", diagnostics};
    for (const ui::Property& property : ui::allProperties()) {
        // A clip has to be one of its Animation's.
        if (property.name == "Animation.clip") continue;
        std::vector<Json> values;
        if (examples.contains(property.type))
            values.push_back(parseJson({"test", examples.at(property.type)}, diagnostics));
        if (property.type == Flag) values = {true, false};
        values.insert(values.end(), property.choices.begin(), property.choices.end());
        for (const Json& value : values) {
            ui::Document document = documentWithOwnerOf(property);
            EXPECT_TRUE(property.set(document, 1, ui::readValue(property, Value(value, context, "")))) << property.name;
            EXPECT_EQ(toLine(ui::toJson(property, property.get(document, 1).value())), toLine(value)) << property.name;
        }
        EXPECT_TRUE(!values.empty() || property.type == Node || property.type == Asset || property.readData != nullptr)
            << property.name;
    }
}

TEST(PropertyTable, TheManualAndTheSchemaHaveEachProperty) {
    Diagnostics diagnostics;
    const std::string manual = readFile(sourcePath("docs/properties.md")).bytes;
    const Json schema =
        parseJson(readFile(sourcePath("docs/state.schema.json")), diagnostics)["$defs"]["step"]["properties"];
    for (const ui::Property& property : ui::allProperties()) {
        const std::string owner(property.componentName());
        const std::size_t start = manual.find(owner.empty() ? "## The node" : "| `" + owner + "` |");
        ASSERT_NE(start, std::string::npos) << owner;
        const std::string text = manual.substr(start, manual.find(owner.empty() ? "\n## " : "\n", start) - start);
        const std::string name = property.name.substr(owner.empty() ? 0 : owner.size() + 1);
        if (name != "enabled") {
            EXPECT_THAT(text, ::testing::HasSubstr('`' + name + '`')) << property.name;
        }
        for (const std::string_view choice : property.choices)
            EXPECT_THAT(text, ::testing::HasSubstr(std::string(choice))) << property.name;
        EXPECT_TRUE(schema.has(property.shortName.empty() ? property.name : property.shortName) ||
                    (property.component && property.shortName.empty()))
            << property.name;
    }
}

}  // namespace quadshot::testing
