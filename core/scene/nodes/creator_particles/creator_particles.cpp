#include "core/scene/nodes/creator_particles/creator_particles.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/scene/build_context.h"
#include "core/scene/exact_time.h"
#include "core/scene/nodes/creator_particles/creator_emitter.h"
#include "core/scene/nodes/particles/particles.h"

namespace quadshot {
namespace {

/// Makes a quad of the picture in its own proportions, around the origin, with a longer side of 1.
Geometry makeUnitQuad(const SpriteProps& picture, const GeometryContext& context) {
    const Vec2 texels = picture.frame.layout.rect.size();
    const Vec2 size = texels / std::max({texels.x, texels.y, 1.F});
    Geometry unitQuad = makeSpriteGeometry(picture, size, context);
    unitQuad.parts[0].kind = CommandKind::Batch;
    for (Vertex& corner : unitQuad.parts[0].vertices) corner.position -= Vec3(size / 2.F, 0);
    return unitQuad;
}

class CreatorParticleRenderer : public Renderer {
public:
    CreatorParticleRenderer(const CreatorParticleProps& props, Geometry& unitQuad, int headStart)
        : props_(props),
          unitQuad_(unitQuad),
          emitter_(*props.config, props.seed),
          headStart_(headStart),
          toResume_(props.moment.get()) {}

    void advance(NodeTree& tree, NodeId id, float dt) {
        if (toResume_ != nullptr) resume(tree, id);
        if (!runs() || (dt == 0 && headStart_ == 0) || emitter_.isFinished()) return;
        const bool wasEmpty = emitter_.particles().empty();
        const Affine pose = poseAmongParticles(tree, id);
        const float turn = math::atan2(pose[0].y, pose[0].x);
        for (; headStart_ > 0; --headStart_) emitter_.advance(1.0 / 60, pose[3], turn);
        if (dt > 0) emitter_.advance(exactStep(dt), pose[3], turn);
        if (!wasEmpty || !emitter_.particles().empty()) tree.markDirty(id, flow::renderData);
        if (!emitter_.isFinished()) return;
        tree.structureChanged = true;
        if (props_.removesOnFinish) tree.remove(id);
    }

    void refresh(RenderContext& context, const Node& node, FlowFlags /*changes*/) override {
        context.binder.bind(unitQuad_);
        const Affine toWorld = spaceOfParticles(context.tree, node);
        vertices_.clear();
        for (const auto& [particle, timeLeft] : emitter_.particles()) {
            const Affine space(toWorld[0], toWorld[1], toWorld[2], transformPoint(toWorld, particle.spawnPosition));
            appendParticle(vertices_, particle, particle.color, unitQuad_.parts[0], space);
        }
        // A quad of no area costs the call, and changes no pixel.
        if (vertices_.empty() && context.engine.countsEmptyParticleSystems) vertices_.resize(4);
        if (vertices_.size() != command_.vertices.size()) context.rebuildList();
        command_ = unitQuad_.parts[0].command(context.tree.idOf(node), node.cameraMask);
        command_.vertices = vertices_;
        command_.bufferVertices = static_cast<std::uint32_t>(vertices_.size());
        if (command_.engineIndexCount > 0) command_.engineIndexCount = command_.bufferVertices / 4 * 6;
        command_.changedAt = context.visit;
    }

    /// Until it has finished it ends the batch, even with no particle.
    void render(RenderContext& context, const Node& node) override {
        if (!emitter_.isFinished() && context.takes(node)) context.submit(node, &command_);
    }

private:
    using PositionType = ParticleConfig::PositionType;

    bool runs() const { return props_.moment ? !props_.moment->isWaiting : props_.plays; }

    /// This runs at the first tick, when the node has its place.
    void resume(NodeTree& tree, NodeId id) {
        const Affine pose = poseAmongParticles(tree, id);
        emitter_.resume(*std::exchange(toResume_, nullptr), pose[3], math::atan2(pose[0].y, pose[0].x));
        tree.markDirty(id, flow::renderData);
        tree.structureChanged = true;
    }

    Affine spaceOfParticles(const NodeTree& tree, const Node& node) const {
        const PositionType type = props_.config->positionType;
        if (type == PositionType::Grouped) return node.world;
        return type == PositionType::Relative && node.inheritsTransform ? tree[node.parent].world : Affine(1);
    }

    /// Gives the node's place in the space that the particles move with.
    Affine poseAmongParticles(const NodeTree& tree, NodeId id) const {
        const PositionType type = props_.config->positionType;
        if (type == PositionType::Grouped) return Affine(1);
        return type == PositionType::Relative ? tree[id].transform.matrix() : tree.currentWorld(id);
    }

    const CreatorParticleProps& props_;
    Geometry& unitQuad_;
    CreatorEmitter emitter_;
    /// The system has yet to run ahead by this many frames.
    int headStart_;
    const ParticleMoment* toResume_;
    Command command_;
    std::vector<Vertex> vertices_;
};

}  // namespace

int headStartOf(const ParticleConfig& config, const EngineProfile& engine) {
    return config.duration == ParticleConfig::endless ? engine.particleHeadStart : 0;
}

RendererFactory CreatorParticleProps::prepare(BuildContext& context) const {
    const double step = exactStep(static_cast<float>(context.secondsPerFrame));
    const double capacity = CreatorEmitter::capacityOf(*config, step);
    context.charge(limits::particles, capacity + (moment ? static_cast<double>(moment->particles.size()) : 0));
    int headStart = moment ? 0 : headStartOf(*config, context.geometry.engine);
    if (!moment && startTime > 0) {
        const double frames = std::round(startTime * 60);
        context.charge(limits::stateWork, frames * (capacity + 1));
        headStart = static_cast<int>(frames);
    }
    return [this, headStart,
            unitQuad = std::make_shared<Geometry>(makeUnitQuad(picture, context.geometry))](BuildContext& copy) {
        // The system is ticked after all that moves the node.
        constexpr int latePriority = 1;
        auto* particles = &copy.attach<CreatorParticleRenderer>(*this, *unitQuad, headStart);
        const auto advance = [particles](NodeRef target, float dt) { particles->advance(*target.tree, target.id, dt); };
        copy.components.emplace_back(copy.id, Component{.update = advance, .priority = latePriority});
    };
}

}  // namespace quadshot
