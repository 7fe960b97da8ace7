#include "core/scene/layering.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include <fmt/core.h>

#include "core/draw/coverage_index.h"
#include "core/draw/reach.h"

namespace quadshot {
namespace {

/// For each submission, this gives the command if it puts colour on the frame, and else null.
std::vector<const Command*> commandsOnFrame(std::span<const LayeredSubmission> held, const View& view) {
    std::vector<const Command*> commands;
    int offFrame = 0;
    for (const LayeredSubmission& entry : held) {
        if (const auto* change = std::get_if<const StateChange*>(&entry.submission.what)) {
            const auto& operation = (*change)->operation;
            offFrame +=
                std::holds_alternative<BeginStencil>(operation) || std::holds_alternative<BeginTarget>(operation);
            offFrame -= std::holds_alternative<UseStencil>(operation) || std::holds_alternative<EndTarget>(operation);
        }
        const auto* command = std::get_if<const Command*>(&entry.submission.what);
        const bool shows =
            command != nullptr && offFrame == 0 && view.sees(**command) && !isFullyTransparent(**command);
        commands.push_back(shows ? *command : nullptr);
    }
    return commands;
}

/// Paints each command's place in the tree's order; finding a later place under a command means that the two swapped.
void warnOfSwap(RenderContext& context, NodeId root, std::span<const LayeredSubmission> held,
                std::span<const std::uint32_t> order) {
    const std::vector<const Command*> commands = commandsOnFrame(held, context.camera.view);
    std::map<float, CoverageIndex> latestByGlobalZ;  // The tree does not decide the order between two globalZs.
    for (const std::uint32_t place : order) {
        if (commands[place] == nullptr) continue;
        CoverageIndex& latest =
            latestByGlobalZ.try_emplace(held[place].submission.globalZ, context.frameSize).first->second;
        const PixelBox box = pixelsReached(*commands[place], context.camera.view);
        if (const std::uint32_t covered = latest.highest(box, place); covered > place) {
            context.warn(
                Warning::LayeringSwapsOverlap, root,
                fmt::format("layered batching draws {} over {}, which overlaps it and is on top in the tree; "
                            "the picture may change",
                            context.paths.of(commands[place]->node), context.paths.of(commands[covered]->node)));
            context.rootsThatSwap.push_back(root);
            return;
        }
        latest.raise(box, place);
    }
}

/// Numbers the textures of each layer in the order of their first use. The parts of one row in one layer go by the
/// first one's.
std::vector<std::size_t> groupsByTexture(const NodeTree& tree, std::span<const LayeredSubmission> held) {
    std::map<std::tuple<std::uint32_t, std::uint16_t, const Texture*>, std::size_t> known;
    std::vector<std::size_t> groups;
    const auto placeOf = [](const LayeredSubmission& entry) {
        return std::tuple(entry.stretch, entry.layer, entry.row);
    };
    for (const LayeredSubmission& entry : held) {
        if (!groups.empty() && placeOf(entry) == placeOf(held[groups.size() - 1])) {
            groups.push_back(groups.back());
            continue;
        }
        const auto* command = std::get_if<const Command*>(&entry.submission.what);
        const bool isSingle = command != nullptr && partKindOf(tree, (*command)->node) == PartKind::Single;
        const Texture* texture = isSingle ? (*command)->material->texture : nullptr;
        groups.push_back(known.try_emplace({entry.stretch, entry.layer, texture}, known.size()).first->second);
    }
    return groups;
}

}  // namespace

void submitInLayers(RenderContext& context, NodeId root, std::span<const LayeredSubmission> held) {
    const Node& node = context.tree[root];
    const std::vector<std::size_t> groups = (node.flags & flow::groupsByTexture) != 0
                                                ? groupsByTexture(context.tree, held)
                                                : std::vector<std::size_t>(held.size());
    std::vector<std::uint32_t> order(held.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t place) {
        return std::tuple(held[place].stretch, held[place].layer, groups[place]);
    });
    for (const std::uint32_t place : order) context.submitInLayer(held[place].submission, node.layer);

    if (context.wants(Warning::LayeringSwapsOverlap) && std::ranges::count(context.rootsThatSwap, root) == 0)
        warnOfSwap(context, root, held, order);
}

}  // namespace quadshot
