#pragma once

#include "core/scene/geometry_context.h"
#include "core/scene/nodes/particles/particle_emitter.h"
#include "core/scene/renderer.h"

namespace quadshot {

struct ParticleLook {
    std::shared_ptr<const ParticleRecipe> recipe;
    const Texture* texture = nullptr;
    Blend blend{};
    std::uint32_t seed = 0;
};

class ParticleRenderer : public Renderer {
public:
    ParticleRenderer(const ParticleLook& look, const Workshop& workshop);

    void advance(NodeTree& tree, NodeId id, float dt);
    void refresh(Visit& visit, const Node& node, FlowFlags changes) override;
    void render(Visit& visit, const Node& node) override;

private:
    ParticleEmitter emitter_;
    bool premultiplies_;
    /// A unit quad, of which each particle is a copy.
    Shape stamp_;
    Command command_;
    std::vector<Vertex> vertices_;
};

}  // namespace quadshot
