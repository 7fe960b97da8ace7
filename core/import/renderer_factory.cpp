#include "core/import/renderer_factory.h"

#include <unordered_map>

#include <fmt/core.h>

#include "core/base/limits.h"

namespace quadshot {
namespace {

/// What a node's ancestors mean for it.
struct Surroundings {
    Vec2 parentSize{};
    Depth depth = Depth::Ignore;
    SpriteBatchRenderer* batch = nullptr;
    const Texture* batchTexture = nullptr;
    /// The globalZOrder of the nearest clip.
    std::optional<float> clipZ{};
    int stencils = 0;
};

class Outfitter {
public:
    Outfitter(Director& director, const std::map<const NodeDescription*, Look>& looks)
        : director_(director),
          stage_(director.stage()),
          looks_(looks),
          workshop_{stage_.visit.rules, stage_.materials, stage_.textTextures, Depth::Ignore,
                    [this](Warning kind, const std::string& message) { stage_.visit.warn(kind, id_, message); }} {}

    void run() {
        try {
            for (NodeId top = 0; top < stage_.tree.size(); top = stage_.tree[top].subtreeEnd)
                outfit(top, {stage_.visit.frameSize.vector()});
        } catch (InputError& error) {
            if (error.place.file.empty()) error.place = stage_.visit.placeOf(id_);
            throw;
        }
    }

private:
    Node& node() { return stage_.tree[id_]; }

    void outfit(NodeId id, Surroundings around) {
        id_ = id;
        const NodeDescription& description = descriptionOf(node());
        const auto replaced = looks_.find(&description);
        const Look& look = replaced != looks_.end() ? replaced->second : description.look;
        if (around.batch != nullptr && !std::holds_alternative<SpriteLook>(look))
            throw InputError("every node below a SpriteBatchNode must be a Sprite");
        workshop_.depth = description.globalZ == 0 ? around.depth : Depth::Ignore;
        warnIfItEscapes(look, around);
        std::visit([&](const auto& own) { fit(own, around); }, look);

        Pose& pose = node().pose;
        if (description.normalizedPosition)
            pose.position += Vec3(*description.normalizedPosition * around.parentSize, 0);
        around.parentSize = pose.contentSize;
        stage_.tree.forEachChild(id, [&](NodeId child) {
            outfit(child, stage_.tree[child].traits->resetsTransform ? Surroundings{} : around);
        });
    }

    void warnIfItEscapes(const Look& look, const Surroundings& around) {
        const bool queues = around.batch == nullptr && !std::holds_alternative<std::monostate>(look) &&
                            !std::holds_alternative<CameraLook>(look);
        if (!around.clipZ || !queues) return;
        if (const float own = node().traits->globalZ; own != *around.clipZ) {
            workshop_.warn(
                Warning::EscapesClip,
                fmt::format("its globalZOrder {} is not its clip's {}, so it escapes the clip, as in the engine", own,
                            *around.clipZ));
        } else if (own == 0 && std::holds_alternative<MeshLook>(look)) {
            workshop_.warn(Warning::EscapesClip,
                           "3D is drawn before its clip begins, so it escapes the clip, as in the engine");
        }
    }

    /// What `make` gave for the first node of this description in such surroundings.
    template <typename Make>
    auto& shared(const Surroundings& around, Make make) {
        using Made = decltype(make());
        void*& made = made_[around.batch != nullptr ? 2 : static_cast<std::size_t>(workshop_.depth != Depth::Ignore)]
                           [node().traits];
        if (made == nullptr) made = &stage_.keep<Made>(make());
        return *static_cast<Made*>(made);
    }

    /// Each copy of the node will hold these vertices.
    Shape counted(Shape shape) {
        limits::vertices.check(vertices_ += static_cast<double>(shape.vertexCount()) * descriptionOf(node()).instances,
                               {});
        return shape;
    }

    template <typename Make>
    const Shape& fitShape(const Surroundings& around, Make make) {
        Shape& shape = shared(around, [&] { return counted(make()); });
        stage_.attach<ShapeRenderer>(id_, shape);
        return shape;
    }

    SpriteShapes makeSpriteShapes(SpriteLook look, const Surroundings& around) {
        const auto make = [&](Vec2 size) {
            if (around.batch == nullptr) return makeSpriteShape(look, size, workshop_);
            if (look.frame.texture != around.batchTexture) {
                throw InputError(fmt::format("a Sprite in a SpriteBatchNode must use its image, {}, not {}",
                                             around.batchTexture->name, look.frame.texture->name));
            }
            if (look.capInsets || look.tiled || look.fill)
                throw InputError("a Sprite in a SpriteBatchNode cannot be sliced, tiled or filled");
            return makeSpriteShape(look, look.frame.layout.sourceSize, workshop_);
        };
        SpriteShapes shapes{counted(make(node().pose.contentSize))};
        const NodeExtras* extras = descriptionOf(node()).extras.get();
        if (extras == nullptr) return shapes;
        look.blend = shapes.first.parts[0].material.blend;
        for (const SpriteFrame* frame : extras->frames) {
            look.frame = *frame;
            if (!shapes.byFrame.contains(frame)) shapes.byFrame[frame] = make(frame->layout.sourceSize);
        }
        return shapes;
    }

    static void fit(std::monostate /*plain*/, const Surroundings& /*around*/) {}

    void fit(const SpriteLook& look, const Surroundings& around) {
        SpriteShapes& shapes = shared(around, [&] { return makeSpriteShapes(look, around); });
        if (around.batch != nullptr) {
            stage_.attach<BatchedSpriteRenderer>(id_, shapes, *around.batch);
        } else {
            stage_.attach<SpriteRenderer>(id_, shapes);
        }
    }

    void fit(const SpriteBatchLook& look, Surroundings& around) {
        around.batch = &stage_.attach<SpriteBatchRenderer>(id_, look, workshop_);
        around.batchTexture = look.texture;
    }

    void fit(const LayerLook& look, const Surroundings& around) {
        fitShape(around, [&] { return makeLayerShape(look, node().pose.contentSize, workshop_); });
    }

    void fit(const DrawNodeLook& look, const Surroundings& around) {
        fitShape(around, [&] { return makeDrawNodeShape(look, workshop_); });
    }

    void fit(const TileLayerLook& look, const Surroundings& around) {
        fitShape(around, [&] { return makeTileLayerShape(look, workshop_); });
    }

    void fit(const LabelLook& look, const Surroundings& around) {
        node().pose.contentSize = fitShape(around, [&] { return makeLabelShape(look, workshop_); }).contentSize;
    }

    void fit(const CreatorLabelLook& look, const Surroundings& around) {
        node().pose.contentSize = fitShape(around, [&] {
                                      return makeCreatorLabelShape(look, node().pose.contentSize, workshop_);
                                  }).contentSize;
    }

    void fit(const ClipLook& look, Surroundings& around) {
        limits::clipDepth.check(++around.stencils, {});
        around.clipZ = node().traits->globalZ;
        stage_.attach<ClipRenderer>(id_, look, id_, workshop_);
    }

    void fit(const ScissorLook& look, Surroundings& around) {
        around.clipZ = node().traits->globalZ;
        stage_.attach<ScissorRenderer>(id_, look, id_);
    }

    void fit(const ParticleLook& look, const Surroundings& /*around*/) {
        ParticleRenderer* particles = &stage_.attach<ParticleRenderer>(id_, look, workshop_);
        constexpr int enginePriority = 1;
        director_.scheduler.add(
            id_, {[particles](const Tick& tick) { particles->advance(*tick.target.tree, tick.target.id, tick.dt); },
                  "@particles", true, enginePriority});
    }

    void fit(const MeshLook& look, Surroundings& around) {
        stage_.attach<MeshRenderer>(id_, shared(around, [&] {
                                        MeshShapes shapes(look, workshop_);
                                        shapes.opaque = counted(std::move(shapes.opaque));
                                        return shapes;
                                    }));
        around.depth = Depth::Test;
    }

    void fit(const RenderTextureLook& look, const Surroundings& /*around*/) {
        stage_.attach<RenderTextureRenderer>(id_, look, id_);
    }

    void fit(const CameraLook& look, const Surroundings& /*around*/) { stage_.addCamera(id_, look); }

    Director& director_;
    Stage& stage_;
    const std::map<const NodeDescription*, Look>& looks_;
    Workshop workshop_;
    /// The node being outfitted.
    NodeId id_ = 0;
    /// For plain surroundings, below a Sprite3D, and in a batch.
    std::array<std::unordered_map<const NodeTraits*, void*>, 3> made_;
    double vertices_ = 0;
};

}  // namespace

void outfitNodes(Director& director, const std::map<const NodeDescription*, Look>& looks) {
    Outfitter(director, looks).run();
}

}  // namespace quadshot
