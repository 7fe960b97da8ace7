#include "core/analysis/explanation.h"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "core/analysis/skeleton_costs.h"
#include "core/base/text.h"
#include "core/scene/nodes/camera/camera_node.h"

namespace quadshot {
namespace {

constexpr std::string_view skyRole = "draws the sky";

std::string textureName(const Material& material) {
    return material.texture != nullptr ? material.texture->name : "none";
}

/// Puts into words why `draw` could not join `before`.
class BreakDescriber {
public:
    BreakDescriber(const LoadedScene& scene, const Draw& before, const Draw& draw)
        : scene_(scene),
          list_(scene.director.frame().list),
          before_(before),
          draw_(draw),
          old_(*list_.commandsOf(before).back()),
          next_(*list_.commandsOf(draw).front()) {}

    std::string describe(Reason reason) const {
        if (auto own = describeSkeletonBreak(scene_.director.stage().tree, reason, old_, next_)) return *own;
        const Material& from = *before_.material;
        const Material& to = *draw_.material;
        switch (reason) {
            case Reason::Texture:
                return from.texture == to.texture && from.samplers != to.samplers
                           ? "the material's other textures change"
                           : change("texture", textureName(from), textureName(to));
            case Reason::Blend: return change("blend", quadshot::describe(from.blend), quadshot::describe(to.blend));
            case Reason::Shader:
                if (draw_.pass > 0) return fmt::format("pass {} of the material", draw_.pass + 1);
                return from.program == to.program ? "the material changes"
                                                  : change("shader", from.program->name, to.program->name);
            case Reason::Uniforms:
                if (from.mergesWithItself() && to.mergesWithItself()) return "the material's values change";
                return to.uniforms != nullptr ? "it has uniforms of its own"
                                              : "the node before has uniforms of its own";
            case Reason::CullingMask: return change("culling mask", old_.cameraMask, next_.cameraMask);
            case Reason::Unbatchable: return describeUnbatchable();
            case Reason::BufferFull: return "the engine's vertex buffer is full";
            case Reason::Interrupted: return cause() + " ends the batch without drawing here";
            case Reason::Queue: return describeQueue();
            case Reason::Clip: return describeClip();
            case Reason::Scissor:
                return before_.state.scissor == draw_.state.scissor
                           ? "rectangle clip " + cause() + " comes between"
                           : change("scissor", scissorOf(before_), scissorOf(draw_));
            case Reason::Target:
                return viewOf(before_).target == viewOf(draw_).target
                           ? "render texture " + cause() + " comes between"
                           : change("target", targetOf(before_), targetOf(draw_));
            case Reason::Camera: return change("camera", cameraOf(before_), cameraOf(draw_));
            case Reason::OwnMaterial:
                if (to.isPrivateForUniforms) return "a clip's uniform track gives it a material of its own";
                if (!to.isPrivate && old_.material->isPrivateForUniforms)
                    return "a clip's uniform track gives the node before a material of its own";
                return to.isPrivate ? "its blend factors give it a material of its own"
                                    : "the blend factors of the node before give that a material of its own";
            case Reason::Layer: return change("layer", layerName(old_.cameraMask), layerName(next_.cameraMask));
            case Reason::VertexBuffer: return change("vertex buffer", old_.buffer + 1, next_.buffer + 1);
            case Reason::RenderRoot: return "the render root " + cause() + " begins or ends";
            case Reason::BatchingOff: return "batching is off";
        }
        return {};
    }

private:
    template <typename T>
    static std::string change(std::string_view what, const T& from, const T& to) {
        return fmt::format("{} {} -> {}", what, from, to);
    }

    static std::string scissorOf(const Draw& draw) {
        const std::optional<PixelBox>& box = draw.state.scissor;
        return box ? fmt::format("[{}, {}, {}, {}]", box->x0, box->y0, box->width(), box->height()) : "off";
    }

    const NodeDescription& descriptionOf(const Command& command) const {
        return *scene_.director.stage().tree[command.node].description;
    }
    const View& viewOf(const Draw& draw) const { return list_.views[draw.state.view]; }
    std::string cause() const { return draw_.cause != noNode ? scene_.paths().of(draw_.cause) : "a node"; }
    std::string targetOf(const Draw& draw) const {
        if (viewOf(draw).hasCameraTarget()) return viewOf(draw).target->name;
        return viewOf(draw).target != nullptr ? scene_.paths().of(viewOf(draw).node) : "frame";
    }

    std::string cameraOf(const Draw& draw) const {
        const View& view = viewOf(draw);
        return view.node != noNode               ? scene_.paths().of(view.node)
               : view.cameraFlags == everyCamera ? "notification"
                                                 : "default";
    }

    std::string describeUnbatchable() const {
        if (draw_.state.stencil.mode == Stencil::Mode::Reset) return "a stencil reset is never batched";
        if (!next_.canMerge()) return fmt::format("a {} is never batched", kindOf(next_));
        return fmt::format("it follows a {}, which is never batched", kindOf(old_));
    }

    std::string kindOf(const Command& command) const {
        const std::string_view type = descriptionOf(command).traits().type;
        if (descriptionOf(command).as<CameraProps>() != nullptr) return "camera's sky";
        return type == "Label" ? "TTF or shadowed Label" : std::string(type);
    }

    std::string describeQueue() const {
        const float from = descriptionOf(old_).globalZ;
        const float to = descriptionOf(next_).globalZ;
        if (from != to) return change("globalZOrder", from, to);
        constexpr std::array<std::string_view, 3> lanes{"2D", "transparent 3D", "opaque 3D"};
        const auto laneOf = [&](const Draw& draw) { return lanes.at(static_cast<std::size_t>(draw.material->depth)); };
        return laneOf(before_) != laneOf(draw_) ? change("queue", laneOf(before_), laneOf(draw_))
                                                : "a group of commands begins or ends";
    }

    std::string describeClip() const {
        if (draw_.state.stencil.mode == Stencil::Mode::Reset) return "a clip begins";
        if (draw_.state.stencil.mode == Stencil::Mode::Write) return "a clip draws its shape";
        return draw_.cause != noNode && scene_.director.stage().tree.isWithin(next_.node, draw_.cause)
                   ? "the clip takes effect"
                   : "clip " + cause() + " ends";
    }

    const LoadedScene& scene_;
    const DrawList& list_;
    const Draw& before_;
    const Draw& draw_;
    const Command& old_;
    const Command& next_;
};

}  // namespace

std::string layerName(std::uint32_t mask) {
    return std::has_single_bit(mask) ? std::to_string(std::countr_zero(mask)) : fmt::format("{:#x}", mask);
}

std::string withoutIndices(std::string_view path) {
    std::string general;
    for (std::size_t i = 0; i < path.size(); ++i) {
        if (path[i] == '[') {
            i = std::min(path.find(']', i), path.size());
            continue;
        }
        general += path[i];
        if (path[i] == '\\' && i + 1 < path.size()) general += path[++i];
    }
    return general;
}

std::string DrawInfo::why() const {
    return (details.empty() ? "first draw" : joined(details, ", ")) + " at " + nodes.front() +
           (role == skyRole ? ", which " + std::string(skyRole) : "");
}

Json DrawInfo::toJson() const {
    Json names = Json::Array{};
    reasons.forEach([&](Reason reason) { names.push(nameOf(reason)); });
    return Json::Object{{"nodes", Json::arrayOf(nodes)},
                        {"texture", texture.empty() ? Json() : Json(texture)},
                        {"vertices", vertices},
                        {"reasons", names},
                        {"details", Json::arrayOf(details)}};
}

std::vector<DrawInfo> describeDraws(const LoadedScene& scene, NodesNamed named) {
    const DrawList& list = scene.director.frame().list;
    std::vector<DrawInfo> infos;
    const Draw* before = nullptr;
    for (const Draw& draw : list.draws) {
        DrawInfo& info = infos.emplace_back(DrawInfo{.vertices = draw.vertices, .reasons = draw.reasons});
        if (draw.material->texture != nullptr) info.texture = draw.material->texture->name;
        if (!draw.state.stencil.drawsColor())
            info.role = draw.state.stencil.mode == Stencil::Mode::Reset ? "resets a clip" : "draws a clip's shape";
        if (scene.director.stage().tree[list.commandsOf(draw).front()->node].description->as<CameraProps>() != nullptr)
            info.role = skyRole;
        NodeId last = noNode;
        for (const Command* command : list.commandsOf(draw).first(named == NodesNamed::First ? 1 : draw.count)) {
            if (std::exchange(last, command->node) != command->node)
                info.nodes.push_back(scene.paths().of(command->node));
        }
        if (before != nullptr)
            draw.reasons.forEach(
                [&](Reason reason) { info.details.push_back(BreakDescriber(scene, *before, draw).describe(reason)); });
        before = &draw;
    }
    return infos;
}

std::vector<DrawRun> foldRepeats(std::span<const DrawInfo> draws) {
    constexpr std::size_t longestPeriod = 40;
    std::vector<std::pair<std::string, Reasons>> patterns;
    for (const DrawInfo& draw : draws) {
        // Rows are also told apart by a number in their name.
        std::string path = withoutIndices(draw.nodes.front());
        std::erase_if(path, [](char c) { return c >= '0' && c <= '9'; });
        patterns.emplace_back(std::move(path), draw.reasons);
    }
    std::vector<DrawRun> runs;
    for (std::size_t first = 0; first < draws.size(); first += runs.back().period * runs.back().times) {
        DrawRun best{first};
        for (std::size_t period = 1; period <= longestPeriod; ++period) {
            std::size_t end = first + period;
            while (end < draws.size() && patterns[end] == patterns[end - period]) ++end;
            const std::size_t times = (end - first) / period;
            if (times >= 3 && times * period > best.times * best.period) best = {first, period, times};
        }
        runs.push_back(best);
    }
    return runs;
}

std::vector<SubtreeCost> mostExpensiveSubtrees(const LoadedScene& scene, std::size_t max) {
    constexpr int deepestListed = 16;
    const NodeTree& tree = scene.director.stage().tree;
    std::vector<NodeId> roots;
    for (NodeId id = 0; id < tree.size(); ++id) {
        const Node& node = tree[id];
        if (node.running && node.parent != noNode && node.childCount > 0 && node.description->depth <= deepestListed)
            roots.push_back(id);
    }
    const std::vector<Statistics> costs = countSubtrees(scene.director.frame(), tree, roots);

    std::vector<SubtreeCost> mostExpensive;
    std::map<std::string, std::size_t> byPattern;
    for (std::size_t i = 0; i < roots.size(); ++i) {
        if (costs[i].drawCalls == 0) continue;
        SubtreeCost subtree{roots[i], scene.paths().of(roots[i]), costs[i]};
        const auto [entry, isNew] = byPattern.try_emplace(withoutIndices(subtree.path), mostExpensive.size());
        if (isNew) {
            mostExpensive.push_back(std::move(subtree));
            continue;
        }
        SubtreeCost& kept = mostExpensive[entry->second];
        subtree.alike = ++kept.alike;
        if (subtree.cost.drawCalls > kept.cost.drawCalls) kept = std::move(subtree);
    }
    std::ranges::stable_sort(mostExpensive, std::greater{},
                             [](const SubtreeCost& subtree) { return subtree.cost.drawCalls; });
    mostExpensive.resize(std::min(mostExpensive.size(), max));
    return mostExpensive;
}

}  // namespace quadshot
