#include "core/scene/nodes/particles/particles.h"

#include "core/base/portable_math.h"
#include "core/scene/build_context.h"
#include "core/scene/render_context.h"

namespace quadshot {

void appendParticle(std::vector<Vertex>& vertices, const Particle& particle, Vec4 color, const GeometryPart& unitQuad,
                    const Affine& space) {
    color *= 255.F;
    const Color tint{toChannel(color.r), toChannel(color.g), toChannel(color.b), toChannel(color.a)};
    const Vec2 right = Vec2(math::cos(toRadians(particle.spin)), -math::sin(toRadians(particle.spin))) * particle.size;
    for (const Vertex& corner : unitQuad.vertices) {
        const Vec2 at = particle.position + right * corner.position.x + Vec2(-right.y, right.x) * corner.position.y;
        vertices.push_back({space[3] + space[0] * at.x + space[1] * at.y, tint, corner.uv});
    }
}

ParticleRenderer::ParticleRenderer(const ParticleProps& props, const GeometryContext& context)
    : emitter_(*props.config, props.seed),
      premultiplies_(props.blend == premultipliedAlpha && props.texture->premultiplied) {
    const Blend blend = props.blend == premultipliedAlpha ? normalBlend(props.texture->premultiplied) : props.blend;
    const Vec2 texels = props.texture->size.vector();
    unitQuad_.parts.push_back(context.texturedPart(CommandKind::Quads, *props.texture, blend));
    unitQuad_.parts[0].addQuad({-0.5F, -0.5F, 1, 1}, {0, 0, texels.x, texels.y});
}

void ParticleRenderer::advance(NodeTree& tree, NodeId id, float dt) {
    const bool wasEmpty = emitter_.particles().empty();
    emitter_.advance(dt, tree.currentWorld(id)[3]);
    if (!wasEmpty || !emitter_.particles().empty()) tree.markDirty(id, flow::renderData);
}

void ParticleRenderer::refresh(RenderContext& context, const Node& node, FlowFlags /*changes*/) {
    context.binder.bind(unitQuad_);
    const GeometryPart& quad = unitQuad_.parts[0];
    vertices_.clear();
    for (const Particle& particle : emitter_.particles()) {
        const Affine space(node.world[0], node.world[1], node.world[2], particle.spawnPosition);
        const Vec4 color = particle.color * Vec4(Vec3(premultiplies_ ? particle.color.a : 1), 1);
        appendParticle(vertices_, particle, color, quad, space);
    }
    const std::size_t before = command_.vertices.size();
    command_ = quad.command(context.tree.idOf(node), node.cameraMask);
    command_.vertices = vertices_;
    command_.bufferVertices = static_cast<std::uint32_t>(vertices_.size());
    command_.engineIndexCount = command_.bufferVertices / 4 * 6;
    command_.changedAt = context.visit;
    if (vertices_.size() != before || command_.material->depth != Depth::Ignore) context.rebuildList();
}

void ParticleRenderer::render(RenderContext& context, const Node& node) {
    if (!vertices_.empty() && context.takes(node)) context.submit(node, &command_);
}

RendererFactory ParticleProps::prepare(BuildContext& context) const {
    context.charge(limits::particles, config->maxParticles);
    return [this](BuildContext& copy) {
        constexpr int enginePriority = 1;
        ParticleRenderer* particles = &copy.attach<ParticleRenderer>(*this, copy.geometry);
        const auto advance = [particles](NodeRef target, float dt) { particles->advance(*target.tree, target.id, dt); };
        copy.components.emplace_back(copy.id, Component{.update = advance, .priority = enginePriority});
    };
}

}  // namespace quadshot
