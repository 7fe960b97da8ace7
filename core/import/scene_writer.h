#pragma once

#include <set>

#include "core/base/json.h"
#include "core/platform/file_system.h"
#include "core/scene/scene_description.h"

namespace quadshot {

struct WriteOptions {
    /// The scene's names are relative to this.
    Path folder;
    bool dynamicAtlas = false;
    bool usesPackedPages = false;
    /// Nodes to mark for layered batching, besides those that are marked already.
    std::set<const NodeDescription*> layered{};
};

/// Those of the node's type and those that every node has, without its name, its children and its actions.
void writeOwnKeys(NodeWriteContext& out);

/// A document in the scene format that draws the same. It is for scenes that no timeline changes, as editors' files
/// are: there must be no actions, components, later scenes or notification node.
Json writeScene(const SceneDescription& scene, const FileSystem& files, const WriteOptions& options);

}  // namespace quadshot
