#pragma once

#include <vector>

#include "core/scene/geometry.h"
#include "core/scene/render_context.h"

namespace quadshot {

/// The phase says when, as a scene loads, the engine gives a node room. Within a phase, nodes go in tree order.
enum class LoadPhase : std::uint8_t { First, Second, Third, Never };

/// Some engines set aside room for renderers before they draw anything: in the dynamic atlas, and in the vertex
/// buffers. The order matters, as it decides what ends up together.
class LoadClaims {
public:
    /// The geometry has to outlive settle().
    void claimAtlas(LoadPhase phase, const Geometry& geometry) { atlas_.emplace_back(phase, &geometry); }
    void claimVertices(LoadPhase phase, NodeId node, std::size_t count) { vertices_.push_back({phase, node, count}); }

    /// Packs the textures, and gives each node the first buffer that has room for it. With `sharesOneBuffer`, that is
    /// always the first.
    void settle(RenderContext& context, std::size_t bufferSize, bool sharesOneBuffer);

private:
    struct VertexClaim {
        LoadPhase phase;
        NodeId node;
        std::size_t count;
    };

    std::vector<std::pair<LoadPhase, const Geometry*>> atlas_;
    std::vector<VertexClaim> vertices_;
};

}  // namespace quadshot
