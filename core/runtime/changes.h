#pragma once

#include "core/scene/scene_description.h"

namespace quadshot {

/// Changes to a scene as it is built. Node ids are the same in every build of one description.
struct Changes {
    std::optional<bool> dynamicAtlas{};
    std::vector<std::string> layeredPaths{};
    std::vector<NodeId> layered{};
    std::vector<NodeId> hidden{};
    std::map<const NodeDescription*, NodeProps> replacedProps{};
    std::vector<std::vector<const Texture*>> atlases{};

    void add(const Changes& more);
};

/// A director that is ready for frame 0. It borrows the description and the diagnostics.
Director buildScene(const SceneDescription& scene, const Changes& changes, Diagnostics& diagnostics);

}  // namespace quadshot
