#pragma once

#include "core/analysis/statistics.h"

namespace quadshot::testing {

/// A file of the repository.
Path sourcePath(std::string_view relative);

/// A scene given as text, whose assets are those of the conformance cases.
class TestScene {
public:
    explicit TestScene(const std::string& document);
    /// 64 x 64, with these as the root's children.
    static std::string holding(std::string_view children, std::string_view moreKeys = "");

    const Frame& frame(int number = 0) { return scene.director.advanceTo(number); }
    Statistics count(int number = 0) { return FrameCounter().count(frame(number)); }
    NodeId id(std::string_view path) const { return scene.director.findNode(path, {}); }
    Node& node(std::string_view path) { return scene.director.stage().tree[id(path)]; }
    /// The path of each of the frame's commands, in order.
    std::vector<std::string> order(int number = 0);

    AssetStore store;
    Diagnostics diagnostics;
    LoadedScene scene;

private:
    LoadedScene load(const std::string& document);
};

}  // namespace quadshot::testing
