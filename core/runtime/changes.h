#pragma once

#include "core/scene/attach_renderers.h"

namespace quadshot {

/// These changes are made to a scene as it is built. Node ids are the same in every build of one description.
struct Changes {
    std::optional<bool> dynamicAtlas{};
    std::optional<bool> usesPackedPages{};
    std::vector<std::string> layeredPaths{};
    /// These nodes are made visible, with their ancestors.
    std::vector<std::string> shownPaths{};
    std::vector<NodeId> layered{};
    std::vector<NodeId> hidden{};
    ReplacedProps replacedProps{};
    std::vector<std::vector<const Texture*>> atlases{};
    std::vector<std::pair<NodeId, std::uint32_t>> cameraMasks{};
    std::optional<int> vertexBufferSize{};
    /// The dynamic atlas takes these though they are set not to be packable.
    std::vector<const Texture*> madePackable{};
    std::vector<std::pair<NodeId, int>> sortingOrders{};
    std::vector<std::pair<NodeId, Passes>> passes{};
    /// Each pair has a node, and all its children but the attachments in a new order.
    std::vector<std::pair<NodeId, std::vector<NodeId>>> childOrders{};

    void add(const Changes& more);
};

}  // namespace quadshot
