#include <gmock/gmock.h>

#include "core/check/suite.h"
#include "core/image/encode.h"
#include "core/import/creator/creator_importer.h"
#include "tests/support/memory_files.h"

namespace quadshot::testing {
namespace {

/// Makes a project with a row that is inactive as saved. It holds a prefab, which holds a sprite.
std::shared_ptr<const FileSystem> projectInMemory(std::string_view height = "6") {
    return std::make_shared<MemoryFiles>(std::map<Path, std::string>{
        {"/game/project.json", "{}"},
        {"/game/assets/dot.png", encodePng(Image({4, 4}, white))},
        {"/game/assets/dot.png.meta",
         R"({"uuid": "image", "subMetas": {"dot": {"uuid": "frame", "rawTextureUuid": "image", "width": 4, "height": 4}}})"},
        {"/game/assets/icon.prefab.meta", R"({"uuid": "icon"})"},
        {"/game/assets/icon.prefab", R"([{"__type__": "cc.Prefab", "data": {"__id__": 1}},
{"__type__": "cc.Node", "_components": [{"__id__": 2}],
"_contentSize": {"width": 10, "height": )" +
                                         std::string(height) + R"(}},
{"__type__": "cc.Sprite", "_spriteFrame": {"__uuid__": "frame"},
"_sizeMode": 0}])"},
        {"/game/assets/main.fire", R"([{"__type__": "cc.SceneAsset", "scene": {"__id__": 1}},
{"__type__": "cc.Scene", "_children": [{"__id__": 2}]},
{"__type__": "cc.Node", "_name": "row", "_children": [{"__id__": 3}], "_components": [{"__id__": 5}, {"__id__": 6}],
"_active": false},
{"__type__": "cc.Node", "_name": "icon", "_prefab": {"__id__": 4}},
{"__type__": "cc.PrefabInfo", "sync": true, "asset": {"__uuid__": "icon"}},
{"__type__": "cc.Layout", "_N$layoutType": 2, "_resize": 1, "_N$paddingTop": 3},
{"__type__": "cc.Canvas"}])"},
    });
}

struct OpenedDocument {
    explicit OpenedDocument(const std::shared_ptr<const FileSystem>& files) : store({}, files) {}

    SceneDescription lower(ui::Document edited) {
        const ui::Screen screen = ui::Screen::fit(edited, {});
        ui::Lowering lowering(edited, store, diagnostics);
        importer.solveLayout(edited, lowering, screen);
        return lowering.finish(screen, {});
    }

    AssetStore store;
    Diagnostics diagnostics;
    const CreatorImporter& importer = dynamic_cast<const CreatorImporter&>(Loader().importerFor("main.fire"));
    ui::Document document =
        importer.read({"/game/assets/main.fire", {}, Config::defaultsIn("/game"), store, diagnostics});
    NodeId row = document[ui::Document::top].children.at(0);
    NodeId icon = document[row].children.at(0);
};

}  // namespace

TEST(Document, KeepsAnInactiveNodeWholeSoThatACopyCanShowIt) {
    OpenedDocument opened(projectInMemory());
    ui::Document shown = opened.document;
    shown[opened.row].active = true;
    LoadedScene scene(opened.lower(shown), {}, opened.diagnostics);
    const DrawList& list = scene.director.advanceTo(0).list;
    ASSERT_EQ(list.commands.size(), 1U);
    EXPECT_EQ(list.commands[0]->vertices[0].position, Vec3(-5, 1.5F, 0)) << "3 below the top of a row that is 9 high";

    LoadedScene saved(opened.lower(opened.document), {}, opened.diagnostics);
    EXPECT_TRUE(saved.director.advanceTo(0).list.commands.empty());
}

TEST(Document, KnowsWhereEachValueWasSaved) {
    const OpenedDocument opened(projectInMemory());
    const ui::Node& icon = opened.document[opened.icon];
    EXPECT_EQ(opened.document[opened.row].origin.of("active").location(),
              (SourceLocation{"/game/assets/main.fire", {4, 12}}));
    EXPECT_EQ(icon.origin.of("name").location(), (SourceLocation{"/game/assets/main.fire", {5, 34}}));
    EXPECT_EQ(icon.origin.of("size").position, (TextPosition{3, 17}));
    const ui::Origin& sprite = icon.find<ui::Sprite>()->origin;
    EXPECT_THAT(*sprite.of("sizeMode").file, ::testing::EndsWith("icon.prefab"));
    EXPECT_EQ(sprite.of("sizeMode").position, (TextPosition{5, 14}));
    EXPECT_EQ(sprite.of("trimmed").position, (TextPosition{4, 1})) << "a default is at its component";
}

TEST(Document, ANumberPastTheLimitIsRefusedInThePrefabThatHoldsIt) {
    OpenedDocument opened(projectInMemory("2e9"));
    opened.document[opened.row].active = true;
    try {
        opened.lower(opened.document);
        FAIL();
    } catch (const InputError& error) {
        EXPECT_THAT(describe(error.diagnostic()),
                    ::testing::HasSubstr(R"(icon.prefab:3:17: error: /row/icon: over the limit "number size")"));
    }
}

TEST(FileSystem, ASuiteIsFoundAndLoadedWithNoDisk) {
    Loader loader({}, projectInMemory());
    const Suite suite = Suite::find(std::array{Path("/game")}, {}, loader);
    ASSERT_EQ(suite.cases.size(), 2U);
    Diagnostics diagnostics;
    LoadedScene scene = loader.load(suite.cases[0].file, {}, diagnostics);
    EXPECT_EQ(scene.director.advanceTo(0).list.draws.at(0).material->texture->bitmap->image().at(2, 2), white);
}

}  // namespace quadshot::testing
