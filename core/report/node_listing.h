#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// One line of `quadshot tree`.
struct ListedNode {
    std::string path;
    std::vector<std::string> components{};
    /// As the editor's inspector shows them, after layout.
    Vec2 position{};
    Vec2 size{};
    /// Upright and in the world, with y up.
    Rect box{};
    bool active = true;
    /// With all its ancestors.
    bool activeInTree = true;
    std::optional<std::string> text{};
};

/// Depth first. Nodes that no file has, such as the pieces of a RichText, are left out.
std::vector<ListedNode> listNodes(const LoadedScene& scene);
std::string writeListing(std::span<const ListedNode> nodes);
Json listingToJson(const LoadedScene& scene, std::span<const ListedNode> nodes);

}  // namespace quadshot
