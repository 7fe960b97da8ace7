#include "core/scene/nodes/motion_streak/motion_streak.h"

#include <array>
#include <optional>

#include "core/scene/build_context.h"
#include "core/scene/renderer.h"

namespace quadshot {
namespace {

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
            context.warn(Warning::NotDrawn, command_.node, "a MotionStreak is counted, but its trail is not drawn");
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
    MaterialTable& materials = context.geometry.materials;
    return [material = materials.intern(Material{.program = materials.color})](BuildContext& copy) {
        auto* streak = &copy.attach<MotionStreakRenderer>(material);
        const auto follow = [streak](NodeRef target, float /*dt*/) { streak->follow(*target.tree, target.id); };
        copy.beforeVisit.emplace_back(copy.id, Component{.update = follow});
    };
}

void readMotionStreak(const NodeReadContext& in) {
    in.node.setProps(MotionStreakProps());
}

}  // namespace quadshot
