#include "core/scene/attach_renderers.h"

#include <unordered_map>

#include <fmt/core.h>

#include "core/base/limits.h"

namespace quadshot {
namespace {

/// What a node's ancestors mean for it.
struct InheritedState {
    Vec2 parentSize{};
    Depth depth = Depth::Ignore;
    SpriteBatchRenderer* batch = nullptr;
    const Texture* batchTexture = nullptr;
    /// The globalZOrder of the nearest clip.
    std::optional<float> clipZ{};
    int stencils = 0;
};

class RendererFactory {
public:
    RendererFactory(Director& director, const std::map<const NodeDescription*, NodeProps>& replacedProps)
        : director_(director),
          stage_(director.stage()),
          replacedProps_(replacedProps),
          context_{stage_.context.engine, stage_.materials, stage_.textTextures, Depth::Ignore,
                   [this](Warning kind, const std::string& message) { stage_.context.warn(kind, id_, message); }} {}

    void run() {
        try {
            for (NodeId top = 0; top < stage_.tree.size(); top = stage_.tree[top].subtreeEnd)
                attachSubtree(top, {stage_.context.frameSize.vector()});
        } catch (InputError& error) {
            if (error.location.file.empty()) error.location = stage_.context.locationOf(id_);
            throw;
        }
    }

private:
    Node& node() { return stage_.tree[id_]; }

    void attachSubtree(NodeId id, InheritedState inherited) {
        id_ = id;
        const NodeDescription& description = descriptionOf(node());
        const auto replaced = replacedProps_.find(&description);
        const NodeProps& props = replaced != replacedProps_.end() ? replaced->second : description.props;
        if (inherited.batch != nullptr && !std::holds_alternative<SpriteProps>(props))
            throw InputError("every node below a SpriteBatchNode must be a Sprite");
        context_.depth = description.globalZ == 0 ? inherited.depth : Depth::Ignore;
        warnIfItEscapes(props, inherited);
        std::visit([&](const auto& own) { attach(own, inherited); }, props);

        Transform& transform = node().transform;
        if (description.normalizedPosition)
            transform.position += Vec3(*description.normalizedPosition * inherited.parentSize, 0);
        inherited.parentSize = transform.contentSize;
        stage_.tree.forEachChild(id, [&](NodeId child) {
            attachSubtree(child, stage_.tree[child].traits->resetsTransform ? InheritedState{} : inherited);
        });
    }

    void warnIfItEscapes(const NodeProps& props, const InheritedState& inherited) {
        const bool queues = inherited.batch == nullptr && !std::holds_alternative<std::monostate>(props) &&
                            !std::holds_alternative<CameraProps>(props);
        if (!inherited.clipZ || !queues) return;
        if (const float own = node().traits->globalZ; own != *inherited.clipZ) {
            context_.warn(
                Warning::EscapesClip,
                fmt::format("its globalZOrder {} is not its clip's {}, so it escapes the clip, as in the engine", own,
                            *inherited.clipZ));
        } else if (own == 0 && std::holds_alternative<MeshProps>(props)) {
            context_.warn(Warning::EscapesClip,
                          "3D is drawn before its clip begins, so it escapes the clip, as in the engine");
        }
    }

    /// What `make` gave for the first node of this description in such surroundings.
    template <typename Make>
    auto& shared(const InheritedState& inherited, Make make) {
        using Made = decltype(make());
        void*& made = made_[inherited.batch != nullptr ? 2 : static_cast<std::size_t>(context_.depth != Depth::Ignore)]
                           [node().traits];
        if (made == nullptr) made = &stage_.keep<Made>(make());
        return *static_cast<Made*>(made);
    }

    /// Each copy of the node will hold these vertices.
    Geometry counted(Geometry geometry) {
        limits::vertices.check(
            vertices_ += static_cast<double>(geometry.vertexCount()) * descriptionOf(node()).instances, {});
        return geometry;
    }

    template <typename Make>
    const Geometry& attachGeometry(const InheritedState& inherited, Make make) {
        Geometry& geometry = shared(inherited, [&] { return counted(make()); });
        stage_.attach<GeometryRenderer>(id_, geometry);
        return geometry;
    }

    SpriteGeometry makeSpriteGeometries(SpriteProps props, const InheritedState& inherited) {
        const auto make = [&](Vec2 size) {
            if (inherited.batch == nullptr) return makeSpriteGeometry(props, size, context_);
            if (props.frame.texture != inherited.batchTexture) {
                throw InputError(fmt::format("a Sprite in a SpriteBatchNode must use its image, {}, not {}",
                                             inherited.batchTexture->name, props.frame.texture->name));
            }
            if (props.capInsets || props.tiled || props.fill)
                throw InputError("a Sprite in a SpriteBatchNode cannot be sliced, tiled or filled");
            return makeSpriteGeometry(props, props.frame.layout.sourceSize, context_);
        };
        SpriteGeometry geometry{counted(make(node().transform.contentSize))};
        const NodeExtras* extras = descriptionOf(node()).extras.get();
        if (extras == nullptr) return geometry;
        props.blend = geometry.first.parts[0].material.blend;
        for (const SpriteFrame* frame : extras->frames) {
            props.frame = *frame;
            if (!geometry.byFrame.contains(frame)) geometry.byFrame[frame] = make(frame->layout.sourceSize);
        }
        return geometry;
    }

    static void attach(std::monostate /*plain*/, const InheritedState& /*inherited*/) {}

    void attach(const SpriteProps& props, const InheritedState& inherited) {
        SpriteGeometry& geometry = shared(inherited, [&] { return makeSpriteGeometries(props, inherited); });
        if (inherited.batch != nullptr) {
            stage_.attach<BatchedSpriteRenderer>(id_, geometry, *inherited.batch);
        } else {
            stage_.attach<SpriteRenderer>(id_, geometry);
        }
    }

    void attach(const SpriteBatchProps& props, InheritedState& inherited) {
        inherited.batch = &stage_.attach<SpriteBatchRenderer>(id_, props, context_);
        inherited.batchTexture = props.texture;
    }

    void attach(const LayerProps& props, const InheritedState& inherited) {
        attachGeometry(inherited, [&] { return makeLayerGeometry(props, node().transform.contentSize, context_); });
    }

    void attach(const DrawNodeProps& props, const InheritedState& inherited) {
        attachGeometry(inherited, [&] { return makeDrawNodeGeometry(props, context_); });
    }

    void attach(const TileLayerProps& props, const InheritedState& inherited) {
        attachGeometry(inherited, [&] { return makeTileLayerGeometry(props, context_); });
    }

    void attach(const LabelProps& props, const InheritedState& inherited) {
        node().transform.contentSize =
            attachGeometry(inherited, [&] { return makeLabelGeometry(props, context_); }).contentSize;
    }

    void attach(const CreatorLabelProps& props, const InheritedState& inherited) {
        node().transform.contentSize =
            attachGeometry(inherited, [&] {
                return makeCreatorLabelGeometry(props, node().transform.contentSize, context_);
            }).contentSize;
    }

    void attach(const ClipProps& props, InheritedState& inherited) {
        limits::clipDepth.check(++inherited.stencils, {});
        inherited.clipZ = node().traits->globalZ;
        stage_.attach<ClipRenderer>(id_, props, id_, context_);
    }

    void attach(const ScissorProps& props, InheritedState& inherited) {
        inherited.clipZ = node().traits->globalZ;
        stage_.attach<ScissorRenderer>(id_, props, id_);
    }

    void attach(const ParticleProps& props, const InheritedState& /*inherited*/) {
        ParticleRenderer* particles = &stage_.attach<ParticleRenderer>(id_, props, context_);
        constexpr int enginePriority = 1;
        director_.scheduler.add(
            id_, {[particles](NodeRef target, float dt) { particles->advance(*target.tree, target.id, dt); }, true,
                  enginePriority});
    }

    void attach(const MeshProps& props, InheritedState& inherited) {
        stage_.attach<MeshRenderer>(id_, shared(inherited, [&] {
                                        MeshGeometry geometry(props, context_);
                                        geometry.opaque = counted(std::move(geometry.opaque));
                                        return geometry;
                                    }));
        inherited.depth = Depth::Test;
    }

    void attach(const RenderTextureProps& props, const InheritedState& /*inherited*/) {
        stage_.attach<RenderTextureRenderer>(id_, props, id_);
    }

    void attach(const CameraProps& props, const InheritedState& /*inherited*/) { stage_.addCamera(id_, props); }

    Director& director_;
    Stage& stage_;
    const std::map<const NodeDescription*, NodeProps>& replacedProps_;
    GeometryContext context_;
    /// The node that is getting its renderer.
    NodeId id_ = 0;
    /// For plain surroundings, below a Sprite3D, and in a batch.
    std::array<std::unordered_map<const NodeTraits*, void*>, 3> made_;
    double vertices_ = 0;
};

}  // namespace

void attachRenderers(Director& director, const std::map<const NodeDescription*, NodeProps>& replacedProps) {
    RendererFactory(director, replacedProps).run();
}

}  // namespace quadshot
