#include <gtest/gtest.h>

#include "core/import/json/scene_reader.h"
#include "core/platform/disk.h"
#include "core/runtime/action_reader.h"
#include "core/runtime/ease.h"
#include "core/scene/nodes/node_types.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

std::set<std::string> keysOf(const Json& definition) {
    std::set<std::string> keys;
    for (const Json::Member& member : definition["properties"].members()) keys.insert(member.key);
    return keys;
}

/// The types of a family, such as nodes, have its keys and their own.
Vocabulary vocabularyOfSchema(const Json& definitions) {
    Vocabulary vocabulary;
    for (const auto& [name, definition, position] : definitions.members()) {
        if (!definition.has("allOf")) {
            if (definition.has("properties")) vocabulary[name].merge(keysOf(definition));
            continue;
        }
        for (const Json& type : definition["properties"]["type"]["enum"].items())
            vocabulary[type.text()].merge(keysOf(definition));
    }
    return vocabulary;
}

}  // namespace

TEST(Schema, HasExactlyTheKeysAndTypesThatTheLoaderReads) {
    Diagnostics diagnostics;
    const Json schema = parseJson(readFile(sourcePath("docs/scene.schema.json")), diagnostics);
    Vocabulary read;
    AssetStore store;
    for (const char* folder : {"tests/conformance", "tests/data"}) {
        for (const auto& file : std::filesystem::directory_iterator(sourcePath(folder))) {
            if (file.path().extension() != ".json" || file.path().stem() == "expected") continue;
            ParseContext context{file.path(), diagnostics, {}, &read};
            readScene(parseJson(readFile(file), diagnostics), context, store);
        }
    }
    Vocabulary described = vocabularyOfSchema(schema["$defs"]);
    for (const auto& [kind, keys] : read) EXPECT_EQ(described[kind], keys) << kind;
    for (const auto& [kind, keys] : described) EXPECT_TRUE(read.contains(kind)) << kind;

    for (const NodeType& type : nodeTypes()) EXPECT_TRUE(described.contains(std::string(type.first))) << type.first;
    for (const auto family : {motionActionTypes(), appearanceActionTypes(), compositeActionTypes()}) {
        for (const ActionType& type : family) EXPECT_TRUE(described.contains(std::string(type.first))) << type.first;
    }
    const std::vector<std::string> eases = easeNames();
    std::set<std::string> listed;
    for (const Json& ease : schema["$defs"]["action"]["properties"]["ease"]["enum"].items()) listed.insert(ease.text());
    EXPECT_EQ(listed, std::set(eases.begin(), eases.end()));
}

}  // namespace quadshot::testing
