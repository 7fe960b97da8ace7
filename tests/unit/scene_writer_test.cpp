#include <fmt/core.h>
#include <gtest/gtest.h>

#include "core/import/json/scene_reader.h"
#include "core/scene/nodes/node_types.h"
#include "tests/support/reference_case.h"
#include "tests/support/test_scene.h"

namespace quadshot::testing {
namespace {

bool hasTimeline(const SceneDescription& scene) {
    const auto moves = [](const auto& node) {
        return node->extras && !(node->extras->actions.empty() && node->extras->components.empty());
    };
    return scene.timeline || !scene.switches.empty() || scene.notification != nullptr ||
           std::ranges::any_of(scene.nodes, moves);
}

/// Describes all that a back end would be given.
std::string describeFrame(const LoadedScene& scene) {
    const DrawList& list = scene.director.frame().list;
    std::string text = toText(FrameCounter().count(scene.director.frame()).toJson()) + toHex(list.clearColor);
    for (const Command* command : list.commands) {
        const Material& material = *command->material;
        text += fmt::format("\n{} {} {} {}", scene.paths().of(command->node), describe(material.blend),
                            material.program->name,
                            material.texture != nullptr && material.texture->filter == Filter::Nearest);
        for (const Vertex& vertex : command->vertices.first(std::min<std::size_t>(command->vertices.size(), 64))) {
            const Vec3 at =
                command->model != nullptr ? transformPoint(*command->model, vertex.position) : vertex.position;
            text += fmt::format(" {} {} {} {} {} {}", at.x + 0, at.y + 0, at.z + 0, toHex(vertex.color), vertex.uv.x,
                                vertex.uv.y);
        }
    }
    return text;
}

}  // namespace

TEST(SceneWriter, WhatItWritesDrawsTheSameForEveryNodeType) {
    std::vector<Path> files{sourcePath("tests/data/extensions.json"), sourcePath("tests/data/creator3-keys.json"),
                            sourcePath("tests/data/creator-extras.json"),
                            sourcePath("tests/data/project/assets/sample.fire")};
    files.push_back(sourcePath("tests/data/skeletons.json"));
    files.push_back(sourcePath("tests/data/moments.json"));
    for (const ReferenceCase& reference : referenceCases()) files.push_back(reference.scene);
    for (const auto& entry : std::filesystem::recursive_directory_iterator(sourcePath("tests/data/ordinary-files"))) {
        if (entry.path().extension() == ".json") files.push_back(entry.path());
    }
    std::set<std::string_view> typesWritten;
    Loader loader;
    AssetStore store;
    for (const Path& file : files) {
        SCOPED_TRACE(file);
        Diagnostics diagnostics;
        LoadedScene original = loader.load(file, {}, diagnostics);
        if (hasTimeline(original.description)) continue;
        for (const auto& node : original.description.nodes) typesWritten.insert(node->traits().type);

        ParseContext context{sourcePath("tests/written.json"), diagnostics};
        const Json written =
            parseJson({context.file, toText(original.write(loader.files(), sourcePath("tests")))}, diagnostics);
        LoadedScene copy(readScene(written, context, store).description, {}, diagnostics);
        original.director.advanceTo(3);
        copy.director.advanceTo(3);
        EXPECT_EQ(describeFrame(copy), describeFrame(original));
        EXPECT_FALSE(diagnostics.has(Warning::UnknownKey));
    }
    for (const NodeType& type : nodeTypes()) EXPECT_TRUE(typesWritten.contains(type.first)) << type.first;
}

}  // namespace quadshot::testing
