#include "core/analysis/order_proposals.h"

#include <algorithm>
#include <iterator>
#include <map>

#include <fmt/format.h>

#include "core/analysis/drawn_spans.h"
#include "core/analysis/explanation.h"
#include "core/analysis/layer_component.h"
#include "core/analysis/panel_passes.h"
#include "core/analysis/row_passes.h"
#include "core/analysis/sibling_room.h"
#include "core/draw/coverage_index.h"
#include "core/draw/reach.h"
#include "core/scene/node_paths.h"

namespace quadshot {
namespace {

/// Finds the nodes with several children that each draw more than one thing, the most expensive first.
std::vector<NodeId> findLists(const LoadedScene& scene, const Director& built) {
    constexpr std::size_t maxTried = 3;
    const NodeTree& tree = built.stage().tree;
    std::vector<NodeId> lists;
    for (NodeId id = 0; id < tree.size(); ++id) {
        const auto isBranch = [&](NodeId child) { return tree[child].childCount > 0; };
        const bool isFree = tree[id].running && (tree[id].flags & flow::childrenInLayers) == 0;
        if (isFree && (std::ranges::count_if(tree.childrenOf(tree[id]), isBranch) >= 2 || isBoard(scene, id)))
            lists.push_back(id);
    }
    const std::vector<Statistics> costs = countSubtrees(built.frame(), tree, lists);
    std::vector<std::pair<std::size_t, NodeId>> ranked;
    for (std::size_t i = 0; i < lists.size(); ++i)
        ranked.emplace_back(costs[i].drawCalls * tree[lists[i]].childCount, lists[i]);
    std::ranges::sort(ranked, std::greater{});
    lists.clear();
    for (const auto& [weight, id] : std::span(ranked).first(std::min(ranked.size(), maxTried))) lists.push_back(id);
    return lists;
}

template <typename Test>
bool anyInSubtree(const ui::Document& document, NodeId id, const Test& test) {
    return test(id) || std::ranges::any_of(document[id].children,
                                           [&](NodeId child) { return anyInSubtree(document, child, test); });
}

/// Tells whether a Mask is around the list, with nothing in it after the list that the higher passes would cover.
bool endsItsMask(const ui::Document& document, NodeId list) {
    const auto mayDraw = [&](NodeId id) {
        // A script may put something into an empty node.
        return document[id].isDrawable() || document[id].children.empty();
    };
    for (NodeId id = list; document[id].find<ui::Mask>() == nullptr; id = document[id].parent) {
        if (document[id].parent == noNode) return false;
        const std::vector<NodeId>& siblings = document[document[id].parent].children;
        if (std::any_of(std::ranges::find(siblings, id) + 1, siblings.end(),
                        [&](NodeId later) { return anyInSubtree(document, later, mayDraw); }))
            return false;
    }
    return true;
}

/// `list` is a node of the document.
Proposal proposeSortingComponents(const LoadedScene& scene, NodeId list, const RowPasses& passes,
                                  const Guards& guards) {
    const bool ticksModule = scene.document->features.sorting2D == EngineFeatures::Module::Unticked;
    PartsByPlace parts;
    for (const auto& [id, pass] : passes.orders()) {
        // The pieces of a RichText are made as the game runs, so no file can give them a component.
        const ui::Renderable* renderer = renderableOf(scene, id);
        if (renderer == nullptr || documentNodeOf(scene, id)->isSpawned) continue;
        ProposalPart& part = parts.at(renderer->origin.object);
        if (!part.edit) {
            part.edit = ui::AddSorting{renderer->origin, pass, ticksModule};
            part.names = {fmt::format("{} on {}", pass, scene.paths().of(id))};
        }
        part.nodes.push_back(id);
        part.changes.sortingOrders.emplace_back(id, std::get<ui::AddSorting>(*part.edit).order);
    }
    Proposal proposal = std::move(parts).complete(
        {.kind = ProposalKind::Layer,
         .text = "add a Sorting2D, so that like parts of all rows are drawn together, with Sorting Order {}",
         .caveat = "a node with a higher order is drawn over all others in the same Mask or Canvas",
         .reach = Proposal::Reach::Wide},
        scene);
    proposal.isUnnoticeable = !ticksModule && endsItsMask(*scene.document, list);
    if (ticksModule) {
        proposal.kind = ProposalKind::Modules;
        proposal.caveat = "first tick Sorting2D's module in Project Settings > Feature Cropping; " + proposal.caveat;
    }
    // The passes could cover a skipped part, and no picture would show it.
    if (anyInSubtree(*scene.document, list, [&](NodeId id) { return guards.isSkipped(id); })) {
        for (ProposalPart& part : proposal.parts) part.edit.reset();
    }
    return proposal;
}

/// Finds a better order for the children of each node. Copies of a node must all take the same one.
class SiblingOrderer {
public:
    SiblingOrderer(const LoadedScene& scene, const Director& built, const Guards& guards)
        : scene_(scene), guards_(guards), tree_(built.stage().tree), own_(spansOfNodes(built)), subtrees_(own_) {
        for (auto id = static_cast<NodeId>(tree_.size()); id-- > 0;) {
            for (const NodeId child : tree_.childrenOf(tree_[id])) subtrees_[id].append(subtrees_[child]);
            // A batch ends with a clip.
            if (tree_[id].behind > 0) subtrees_[id].first = subtrees_[id].last = {};
        }
        rooms_ = findRoomsBeside(own_, tree_, *scene.document, guards);
    }

    Proposal run() const {
        // A node's children tell where it was saved, as the root of an instance has only its stub's place.
        PartsByPlace parents;
        for (NodeId id = 0; id < tree_.size(); ++id) {
            if (canReorder(id)) parents.at(placeOf(tree_.childrenInFront(id)[0])).nodes.push_back(id);
        }
        Proposal proposal{.kind = ProposalKind::Order,
                          .text = "in the hierarchy, move {}",
                          .caveat = "a script that takes a child by its index would get another one",
                          .parts = std::move(parents).take()};
        for (ProposalPart& part : proposal.parts) reorder(part);
        std::erase_if(proposal.parts, [](const ProposalPart& part) { return !part.edit; });
        proposal.gatherParts(scene_);
        return proposal;
    }

private:
    NodeId savedId(NodeId id) const { return tree_[id].description->documentNode; }
    const ui::FilePosition& placeOf(NodeId id) const { return documentNodeOf(scene_, id)->origin.object; }

    bool canReorder(NodeId id) const {
        const ui::Node* node = documentNodeOf(scene_, id);
        const auto isSaved = [&](NodeId child) {
            const ui::Node* saved = documentNodeOf(scene_, child);
            return saved != nullptr && !saved->isSpawned && saved->zOrder == 0;
        };
        if (node == nullptr || tree_.childrenInFront(id).size() < 2 ||
            !std::ranges::all_of(tree_.childrenInFront(id), isSaved))
            return false;
        const auto* layout = node->find<ui::Layout>();
        const bool isPlacedInOrder = layout != nullptr && layout->type != ui::Layout::Type::None;
        return !isPlacedInOrder && node->find<ui::ToggleContainer>() == nullptr && subtrees_[id].drawsAnything;
    }

    bool isOrderUsed(NodeId id) const {
        return guards_.has(savedId(id), use::childOrder) ||
               std::ranges::any_of(documentNodeOf(scene_, id)->children,
                                   [&](NodeId child) { return guards_.has(child, use::ownIndex); });
    }

    bool couldMeet(NodeId one, NodeId other) const {
        const SiblingRoom& first = rooms_[savedId(one)];
        const SiblingRoom& second = rooms_[savedId(other)];
        WorldBox firstBox = subtrees_[one].box;
        WorldBox secondBox = subtrees_[other].box;
        firstBox.cover(first.picture);
        secondBox.cover(second.picture);
        return first.isUnbounded || second.isUnbounded || firstBox.overlaps(secondBox) ||
               first.touches.overlaps(second.touches);
    }

    bool areCopies(NodeId one, NodeId other) const {
        const auto position = [&](NodeId child) { return placeOf(child).position; };
        return std::ranges::equal(tree_.childrenInFront(one), tree_.childrenInFront(other), {}, position, position);
    }

    /// What draws nothing now may be shown or filled by a script, so nothing passes it.
    bool canPass(std::span<const NodeId> copies, std::size_t one, std::size_t other) const {
        return std::ranges::all_of(copies, [&](NodeId parent) {
            const NodeId first = tree_.childrenInFront(parent)[one];
            const NodeId second = tree_.childrenInFront(parent)[other];
            // A search by name, and the path of a clip, take the first of that name.
            const bool shareName = documentNodeOf(scene_, first)->name == documentNodeOf(scene_, second)->name;
            return subtrees_[first].drawsAnything && subtrees_[second].drawsAnything && !shareName &&
                   !couldMeet(first, second);
        });
    }

    /// Finds where a child joins a batch in `order`, which holds the children before it. Gives the end if it joins
    /// none.
    std::size_t bestPlace(std::span<const NodeId> copies, std::span<const std::size_t> order, std::size_t child) const {
        constexpr std::size_t maxPassed = 256;
        const std::span<const NodeId> children = tree_.childrenInFront(copies[0]);
        const auto spanAt = [&](std::size_t place) -> const DrawnSpan& { return subtrees_[children[order[place]]]; };
        const DrawnSpan& moved = subtrees_[children[child]];
        for (std::size_t place = order.size(); order.size() - place <= maxPassed; --place) {
            const BatchKey& before = place > 0 ? spanAt(place - 1).last : own_[copies[0]].last;
            const bool splitsBatch =
                place < order.size() && before.joins(spanAt(place).first) && !moved.last.joins(before);
            if (before.joins(moved.first) && !splitsBatch) return place;
            if (place == 0 || !canPass(copies, order[place - 1], child)) break;
        }
        return order.size();
    }

    /// Gives the batch in `order` that could be moved to its end, for the child to join. It is empty if there is none.
    std::span<std::size_t> batchToBring(std::span<const NodeId> copies, std::span<std::size_t> order,
                                        std::size_t child) const {
        constexpr std::size_t maxLookedAt = 32;
        const std::span<const NodeId> children = tree_.childrenInFront(copies[0]);
        const auto spanOf = [&](std::size_t index) -> const DrawnSpan& { return subtrees_[children[index]]; };
        const auto joins = [&](std::size_t one, std::size_t next) {
            return spanOf(one).last.joins(spanOf(next).first);
        };
        const std::size_t floor = order.size() - std::min(order.size(), maxLookedAt);
        std::size_t end = order.size();
        while (end > floor && !joins(order[end - 1], child)) --end;
        if (end == floor || end == order.size() || joins(order[end - 1], order[end])) return {};
        std::size_t begin = end - 1;
        while (begin > floor && joins(order[begin - 1], order[begin])) --begin;
        const BatchKey& before = begin > 0 ? spanOf(order[begin - 1]).last : own_[copies[0]].last;
        if (before.joins(spanOf(order[begin]).first)) return {};
        const std::span<std::size_t> batch = order.subspan(begin, end - begin);
        for (const std::size_t passed : order.subspan(end)) {
            if (!std::ranges::all_of(batch, [&](std::size_t each) { return canPass(copies, each, passed); })) return {};
        }
        return batch;
    }

    void reorder(ProposalPart& part) const {
        const NodeId first = part.nodes[0];
        if (!std::ranges::all_of(part.nodes, [&](NodeId copy) { return areCopies(first, copy) && !isOrderUsed(copy); }))
            return;
        const std::span<const NodeId> children = tree_.childrenInFront(first);
        std::vector<std::size_t> order;
        std::vector<std::string> moves;
        for (std::size_t child = 0; child < children.size(); ++child) {
            const std::size_t place = bestPlace(part.nodes, order, child);
            if (place < order.size()) {
                moves.push_back(describeMove(children[child], children[order[place]]));
            } else if (const std::span<std::size_t> batch = batchToBring(part.nodes, order, child); !batch.empty()) {
                for (const std::size_t each : batch) moves.push_back(describeMove(children[each], children[child]));
                std::rotate(batch.data(), batch.data() + batch.size(), order.data() + order.size());
            }
            order.insert(order.begin() + static_cast<std::ptrdiff_t>(place), child);
        }
        if (moves.empty()) return;

        ui::OrderSiblings edit;
        for (const std::size_t child : order) edit.nodes.push_back(placeOf(children[child]));
        part.edit = std::move(edit);
        part.names = std::move(moves);
        for (const NodeId parent : part.nodes) {
            std::vector<NodeId>& ordered = part.changes.childOrders.emplace_back(parent, std::vector<NodeId>()).second;
            for (const std::size_t child : order) ordered.push_back(tree_.childrenInFront(parent)[child]);
        }
    }

    std::string describeMove(NodeId moved, NodeId next) const {
        const std::string nextPath = scene_.paths().of(next);
        return fmt::format("{} above {}", scene_.paths().of(moved), splitPath(nextPath).back());
    }

    const LoadedScene& scene_;
    const Guards& guards_;
    const NodeTree& tree_;
    std::vector<DrawnSpan> own_;
    std::vector<DrawnSpan> subtrees_;
    std::vector<SiblingRoom> rooms_;
};

}  // namespace

std::vector<Proposal> proposeLayering(const LoadedScene& scene, const Director& built, const Guards& guards) {
    const EngineProfile::Advice& offered = scene.description.engine->advice;
    const NodeTree& tree = built.stage().tree;
    const bool isTooOld = offered.hasSortingComponent && scene.document &&
                          scene.document->features.sorting2D == EngineFeatures::Module::NotInVersion;
    const bool usesComponents = offered.hasSortingComponent && scene.document && !isTooOld;
    const bool isTicked = usesComponents && scene.document->features.sorting2D == EngineFeatures::Module::Ticked;
    const std::string_view caveat =
        isTooOld
            ? "before 3.8.7, Creator has no setting for this: it needs a script that changes the drawing order, or "
              "keeps a parent node for each layer"
            : offered.layering;
    const std::vector<DrawnSpan> spans = spansOfNodes(built);
    std::vector<Proposal> proposals;
    // These win a tie, as they heed where each part lies, and a larger panel can take them over.
    for (PanelPasses& panel : isTicked ? std::vector<PanelPasses>() : findPanelPasses(scene, tree, spans, guards))
        proposals.push_back(proposePanelPasses(scene, std::move(panel)));
    for (const NodeId list : findLists(scene, built)) {
        const auto offerForList = [&](std::string text, Changes changes) {
            proposals.push_back({.kind = ProposalKind::Layer,
                                 .text = std::move(text),
                                 .changes = std::move(changes),
                                 .nodes = {list},
                                 .caveat = std::string(caveat),
                                 .means = Proposal::Means::Script});
            proposals.back().listNodes(scene);
        };
        bool isSorted = false;
        for (NodeId id = list; id < tree[list].subtreeEnd; ++id)
            isSorted = isSorted || tree[id].description->sortingOrder != tree[list].description->sortingOrder;
        const RowPasses passes(tree, spans, list, RowPasses::Masks::Split);
        const bool hasPasses = !isSorted && passes.count() >= 2;
        const std::size_t earlier = proposals.size();
        if (!isSorted && !isTicked)
            std::ranges::move(proposeRowPasses(scene, tree, spans, guards, list), std::back_inserter(proposals));
        if (proposals.size() > earlier && !usesComponents) continue;
        if (!usesComponents) offerForList("turn on layered batching for {}", {.layered = {list}});
        if (!hasPasses) continue;
        if (!usesComponents) {
            offerForList(fmt::format("draw like parts of all the rows of {{}} together, in {} passes", passes.count()),
                         {.sortingOrders = passes.orders()});
        } else if (const NodeId saved = tree[list].description->documentNode; saved != noNode) {
            Proposal sorting = proposeSortingComponents(scene, saved, passes, guards);
            if (!sorting.parts.empty()) proposals.push_back(std::move(sorting));
        }
    }
    return proposals;
}

std::optional<Proposal> proposeSiblingOrder(const LoadedScene& scene, const Director& built, const Guards& guards) {
    if (!scene.document) return std::nullopt;
    Proposal proposal = SiblingOrderer(scene, built, guards).run();
    return proposal.parts.empty() ? std::nullopt : std::optional(std::move(proposal));
}

bool swapsOverlapping(const DrawList& before, const DrawList& after) {
    std::map<std::pair<std::uint32_t, NodeId>, std::uint32_t> places;
    for (const Draw& draw : before.draws) {
        for (const Command* command : before.commandsOf(draw))
            places.try_emplace({draw.state.view, command->node}, static_cast<std::uint32_t>(places.size()));
    }
    // Each command paints its earlier place. To find a later place under it means that the two have swapped.
    CoverageIndex latest(after.size);
    ClipTracker clips(after.size);
    for (const Draw& draw : after.draws) {
        const View& view = after.views[draw.state.view];
        const PixelBox clip = clips.enter(view, draw.state, after.commandsOf(draw));
        for (const Command* command : draw.state.stencil.drawsColor() ? after.commandsOf(draw) : Commands()) {
            const auto place = places.find({draw.state.view, command->node});
            if (place == places.end() || isFullyTransparent(*command)) continue;
            const PixelBox box = pixelsReached(*command, view).intersect(clip);
            if (latest.highest(box, place->second) > place->second) return true;
            latest.raise(box, place->second);
        }
    }
    return false;
}

}  // namespace quadshot
