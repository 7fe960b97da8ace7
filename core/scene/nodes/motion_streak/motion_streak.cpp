#include "core/scene/nodes/motion_streak/motion_streak.h"

#include <array>
#include <optional>

#include "core/scene/build_context.h"
#include "core/scene/material_keys.h"
#include "core/scene/nodes/motion_streak/streak_moment.h"
#include "core/scene/renderer.h"

namespace quadshot {
namespace {

constexpr std::string_view trailIsNotDrawn = "a MotionStreak is counted, but its trail is not drawn";

GeometryPart makeTrail(const MotionStreakProps& props, const GeometryContext& context) {
    const auto& [color, trail] = *props.moment;
    const bool isDrawn = props.texture != nullptr;
    GeometryPart part = isDrawn ? context.texturedPart(CommandKind::Triangles, *props.texture, props.blend)
                                : context.part(CommandKind::Primitive, nullptr, context.materials.color, straightAlpha);
    part.tint = tints::none;
    part.packable = false;
    part.bufferVertices = static_cast<std::uint32_t>(2 * trail.size());
    const Vec2 texels = isDrawn ? props.texture->size.vector() : Vec2(0);
    for (std::size_t next = 1; next < trail.size(); ++next) {
        for (const std::uint32_t corner : quadIndices) {
            const StreakMoment::Rung& rung = trail[next - 1 + corner / 2];
            const bool isLeft = corner % 2 == 0;
            Color faded = color;
            faded.a = isDrawn ? toChannel(rung.life * static_cast<float>(color.a)) : 0;
            part.vertices.push_back(
                {Vec3(isLeft ? rung.left : rung.right, 0), faded, Vec2(isLeft ? 1 : 0, rung.life) * texels});
        }
    }
    if (!isDrawn && !part.vertices.empty()) context.warn(Warning::NotDrawn, std::string(trailIsNotDrawn));
    return part;
}

class MotionStreakRenderer : public Renderer {
public:
    explicit MotionStreakRenderer(const Material* material) { command_.material = material; }

    void follow(NodeTree& tree, NodeId id) {
        const Vec3 position = tree.currentWorld(id)[3];
        if (!start_) start_ = position;
        if (hasMoved_ || position == *start_) return;
        hasMoved_ = tree.structureChanged = true;
    }

    void render(RenderContext& context, const Node& node) override {
        if (!context.takes(node)) return;
        command_.kind = CommandKind::Batch;
        command_.node = context.tree.idOf(node);
        command_.cameraMask = node.cameraMask;
        if (hasMoved_ && command_.vertices.empty()) {
            command_.vertices = noArea_;
            command_.engineIndexCount = quadIndices.size();
            command_.changedAt = context.visit;
            context.warn(Warning::NotDrawn, command_.node, std::string(trailIsNotDrawn));
        }
        context.submit(node, &command_);
    }

private:
    std::optional<Vec3> start_;
    bool hasMoved_ = false;
    std::array<Vertex, 4> noArea_{};
    Command command_;
};

}  // namespace

RendererFactory MotionStreakProps::prepare(BuildContext& context) const {
    if (moment) return context.drawing({{makeTrail(*this, context.geometry)}, context.node().transform.contentSize});
    MaterialTable& materials = context.geometry.materials;
    return [material = materials.intern(Material{.program = materials.color})](BuildContext& copy) {
        auto* streak = &copy.attach<MotionStreakRenderer>(material);
        const auto follow = [streak](NodeRef target, float /*dt*/) { streak->follow(*target.tree, target.id); };
        copy.beforeVisit.emplace_back(copy.id, Component{.update = follow});
    };
}

void readMotionStreak(const NodeReadContext& in) {
    MotionStreakProps props;
    if (const auto moment = in.fields.find("moment"))
        props.moment = std::make_shared<StreakMoment>(readStreakMoment(*moment));
    if (const auto image = in.fields.find("image")) props.texture = &in.assets.texture(*image);
    props.blend = readBlend(in.fields, straightAlpha).value_or(straightAlpha);
    in.node.setProps(std::move(props));
}

void MotionStreakProps::write(NodeWriteContext& out) const {
    if (moment) out.set("moment", toJson(*moment));
    if (texture != nullptr) out.set("image", out.scene.nameOf(*texture));
    writeBlend(out, blend, straightAlpha);
}

}  // namespace quadshot
