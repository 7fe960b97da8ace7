#include "tests/support/test_scene.h"

#include <fmt/format.h>

#include "core/import/json/scene_reader.h"

namespace quadshot::testing {

Path sourcePath(std::string_view relative) {
    return Path(QUADSHOT_SOURCE) / relative;
}

TestScene::TestScene(const std::string& document) : scene(load(document)) {}

LoadedScene TestScene::load(const std::string& document) {
    ParseContext context{sourcePath("tests/conformance/assets/test.json"), diagnostics};
    return {readScene(parseJson({context.file, document}, diagnostics), context, store).description, {}, diagnostics};
}

std::string TestScene::holding(std::string_view children, std::string_view moreKeys) {
    return fmt::format(R"({{"size": [64, 64], "atlases": ["game.plist"], {} "root": {{"children": [{}]}}}})", moreKeys,
                       children);
}

std::vector<std::string> TestScene::order(int number) {
    std::vector<std::string> paths;
    for (const Command* command : frame(number).list.commands) paths.push_back(scene.paths().of(command->node));
    return paths;
}

}  // namespace quadshot::testing
