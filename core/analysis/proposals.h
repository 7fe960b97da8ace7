#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// A change that might save draw calls. Whether it does is found by trying it.
struct Proposal {
    /// "atlas", "dynamicAtlas", "layer", "label", "blend", "scissor", "hide", "material", "cameraLayer" or
    /// "vertexBuffer".
    std::string_view kind;
    std::string text;
    Changes changes{};
    std::vector<NodeId> nodes{};
    /// How the picture could change; empty if it cannot.
    std::string risk{};
};

/// All that is worth trying on the scene's current frame.
std::vector<Proposal> propose(const LoadedScene& scene);

}  // namespace quadshot
