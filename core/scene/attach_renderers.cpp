#include "core/scene/attach_renderers.h"

#include <unordered_map>

#include <fmt/core.h>

namespace quadshot {
namespace {

class RendererAttacher {
public:
    RendererAttacher(BuildContext& context, const ReplacedProps& replaced) : context_(context), replaced_(replaced) {}

    void attachSubtree(NodeId id, const InheritedState& inherited) {
        context_.id = id;
        context_.inherited = inherited;
        const NodeDescription& description = context_.description();
        context_.inherited.startsVisible = inherited.startsVisible && description.visible && context_.node().running;
        if (inherited.batch != nullptr && !description.traits().canBeInSpriteBatch)
            throw InputError("every node below a SpriteBatchNode must be a Sprite");
        context_.geometry.depth = description.globalZ == 0 ? inherited.depth : Depth::Ignore;
        if (description.props() != nullptr) factoryOf(description)(context_);
        context_.claimVertices(LoadPhase::First, static_cast<std::size_t>(description.reservedVertices));
        if (inherited.batch == nullptr && context_.node().renderer != nullptr) {
            warnIfItEscapesClip(inherited);
            warnIfItEscapesTarget(inherited);
        }

        Transform& transform = context_.node().transform;
        if (description.normalizedPosition)
            transform.position += Vec3(*description.normalizedPosition * inherited.parentSize, 0);
        InheritedState passedOn = context_.inherited;
        passedOn.parentSize = transform.contentSize;
        const InheritedState inTarget{
            .target = InheritedState::Target{description.globalZ, inherited.stencilsAt(description.globalZ)}};
        const NodeTree& tree = context_.stage.tree;
        tree.forEachChild(id, [&](NodeId child) {
            attachSubtree(child, tree[child].description->resetsTransform ? inTarget : passedOn);
        });
    }

private:
    const RendererFactory& factoryOf(const NodeDescription& description) {
        auto& known = context_.inherited.batch != nullptr        ? inBatch_
                      : context_.geometry.depth != Depth::Ignore ? in3D_
                                                                 : plain_;
        const RendererFactory*& factory = known[&description];
        if (factory == nullptr) {
            const auto other = replaced_.find(&description);
            const NodeProps& props = other != replaced_.end() ? *other->second : *description.props();
            factory = &context_.stage.keep(props.prepare(context_));
        }
        return *factory;
    }

    void warnIfItEscapesClip(const InheritedState& inherited) const {
        const float own = context_.description().globalZ;
        if (inherited.clipZ.value_or(own) == own) return;
        context_.geometry.warn(
            Warning::EscapesClip,
            fmt::format("its globalZOrder {} is not its clip's {}, so it escapes the clip, as in the engine", own,
                        inherited.clipZ.value_or(own)));
    }

    void warnIfItEscapesTarget(const InheritedState& inherited) const {
        if (!inherited.target) return;
        const float own = context_.description().globalZ;
        if (own != inherited.target->globalZ) {
            context_.geometry.warn(Warning::RenderTextureQuirk,
                                   fmt::format("its globalZOrder {} is not its RenderTexture's {}, so it is drawn "
                                               "outside the texture, as in the engine",
                                               own, inherited.target->globalZ));
        } else if (own == 0 && context_.inherited.depth != inherited.depth) {
            context_.geometry.warn(Warning::RenderTextureQuirk,
                                   "3D is drawn before its RenderTexture begins, so it is drawn outside the texture, "
                                   "as in the engine");
        }
    }

    using Factories = std::unordered_map<const NodeDescription*, const RendererFactory*>;

    BuildContext& context_;
    const ReplacedProps& replaced_;
    /// One template can be used in all three places, and needs other geometry in each.
    Factories plain_;
    Factories in3D_;
    Factories inBatch_;
};

}  // namespace

OwnedRenderer attachRenderer(Stage& stage, NodeId id, const ReplacedProps& replaced) {
    BuildContext context(stage);
    context.id = id;
    const auto other = replaced.find(&context.description());
    const NodeProps& props = other != replaced.end() ? *other->second : *context.description().props();
    try {
        OwnedRenderer owned{std::make_unique<RendererFactory>(props.prepare(context))};
        (*owned.factory)(context);
        if (context.node().renderer != nullptr) owned.renderer = stage.releaseLastRenderer();
        return owned;
    } catch (InputError& error) {
        if (error.location.file.empty()) error.location = stage.context.locationOf(id);
        throw;
    }
}

void attachRenderers(BuildContext& context, const ReplacedProps& replaced) {
    RendererAttacher attacher(context, replaced);
    const Stage& stage = context.stage;
    try {
        for (NodeId top = 0; top < stage.tree.size(); top = stage.tree[top].subtreeEnd)
            attacher.attachSubtree(top, {.parentSize = stage.context.frameSize.vector()});
    } catch (InputError& error) {
        if (error.location.file.empty()) error.location = stage.context.locationOf(context.id);
        throw;
    }
}

}  // namespace quadshot
