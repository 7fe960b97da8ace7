#pragma once

#include <cstdint>

#include "core/import/loader.h"

namespace quadshot {

/// This is one line of `quadshot tree`.
struct ListedNode {
    std::string path;
    std::vector<std::string> components{};
    /// These are as the editor's inspector shows them, after layout.
    Vec2 position{};
    Vec2 size{};
    /// The box is upright and in the world, with y up.
    Rect box{};
    bool active = true;
    /// It is active, and so are all its ancestors.
    bool activeInTree = true;
    std::optional<std::string> text{};
    /// These are the names of the frames, fonts and skeletons that it shows, or would show.
    std::vector<std::string> images{};
    /// It is the node's own, whatever its ancestors have.
    std::uint8_t opacity = 255;
    /// This says why the node has nothing of its own to draw, even if it is active. It is empty if it has something.
    std::string_view whyBlank{};
};

/// Lists the nodes depth first. Those that no file has, such as the pieces of a RichText, are left out.
std::vector<ListedNode> listNodes(const LoadedScene& scene, std::size_t maxNodes = SIZE_MAX);
std::string writeListing(std::span<const ListedNode> nodes);
Json listingToJson(const LoadedScene& scene, std::span<const ListedNode> nodes);

}  // namespace quadshot
