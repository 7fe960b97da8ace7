#pragma once

#include "core/scene/geometry_context.h"
#include "core/scene/node_read_context.h"
#include "core/scene/nodes/particles/particle_emitter.h"
#include "core/scene/renderer.h"

namespace quadshot {

struct ParticleProps : NodeProps {
    Path file;
    std::shared_ptr<const ParticleConfig> config;
    const Texture* texture = nullptr;
    Blend blend{};
    std::uint32_t seed = 0;

    NodeTraits traits() const override { return {.type = "ParticleSystem"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {texture}; }
};

ParticleProps loadParticles(const Path& plist, SceneAssets& assets);
void readParticleSystem(const NodeReadContext& in);

/// Adds a copy of `unitQuad`, the quad of a particle of size 1. `space` takes the particle's position to the world.
void appendParticle(std::vector<Vertex>& vertices, const Particle& particle, Vec4 color, const GeometryPart& unitQuad,
                    const Affine& space);

class ParticleRenderer : public Renderer {
public:
    ParticleRenderer(const ParticleProps& props, const GeometryContext& context);

    void advance(NodeTree& tree, NodeId id, float dt);
    void refresh(RenderContext& context, const Node& node, FlowFlags changes) override;
    void render(RenderContext& context, const Node& node) override;

private:
    ParticleEmitter emitter_;
    bool premultiplies_;
    /// A unit quad, of which each particle is a copy.
    Geometry unitQuad_;
    Command command_;
    std::vector<Vertex> vertices_;
};

}  // namespace quadshot
