#include "core/analysis/proposals.h"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "core/analysis/explanation.h"
#include "core/analysis/skeleton_costs.h"
#include "core/base/text.h"
#include "core/draw/optimizer.h"
#include "core/draw/reach.h"
#include "core/scene/nodes/camera/camera_node.h"
#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/draw_node/draw_node.h"
#include "core/scene/nodes/label/label.h"
#include "core/scene/nodes/render_texture/render_texture.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {
namespace {

constexpr std::string_view atlasRisk =
    "an atlas rounds texture coordinates differently, which can move filtered pixels by a level or two";

/// The region of a stencil that is one upright rectangle, in the space of its clip.
std::optional<Rect> rectangleOf(const Node& stencil) {
    const auto* props = stencil.description->as<DrawNodeProps>();
    const auto polygon =
        props != nullptr && props->shapes.size() == 1 ? DrawNodeProps::asPolygon(props->shapes[0]) : std::nullopt;
    if (!polygon || polygon->points.size() != 4 || polygon->borderWidth > 0 || stencil.childCount > 0 ||
        stencil.description->extras)
        return std::nullopt;
    std::array<Vec2, 4> corners{};
    for (std::size_t i = 0; i < 4; ++i)
        corners[i] = transformPoint(stencil.transform.matrix(), Vec3(polygon->points[i], 0));
    for (std::size_t i = 0; i < 4; ++i) {
        const Vec2 side = corners[(i + 1) % 4] - corners[i];
        if (side.x != 0 && side.y != 0) return std::nullopt;
    }
    const Vec2 min = glm::min(corners[0], corners[2]);
    const Vec2 size = glm::abs(corners[2] - corners[0]);
    return Rect{min.x, min.y, size.x, size.y};
}

class Proposer {
public:
    explicit Proposer(const LoadedScene& scene)
        : scene_(scene), tree_(scene.director.stage().tree), list_(scene.director.frame().list) {
        for (const Command* command : list_.commands) {
            if (drawn_.empty() || drawn_.back() != command->node) drawn_.push_back(command->node);
        }
        std::ranges::sort(drawn_);
        drawn_.erase(std::unique(drawn_.begin(), drawn_.end()), drawn_.end());
    }

    std::vector<Proposal> run() && {
        proposeHiding();
        proposeDynamicAtlas();
        proposeAtlas();
        proposeLayering();
        proposeLabelChanges();
        proposeOneBlend();
        proposeScissors();
        proposeSharedMaterial();
        proposeOneLayer();
        proposeLargerBuffer();
        for (Proposal& proposal : proposeForSkeletons(scene_)) offer(std::move(proposal));
        return std::move(proposals_);
    }

private:
    template <typename T>
    bool isA(NodeId id) const {
        return tree_[id].description->template as<T>() != nullptr;
    }

    /// "/a, /b and 3 more".
    template <typename Range, typename Name>
    static std::string listed(const Range& items, Name name) {
        constexpr std::size_t maxNamed = 3;
        const std::size_t named = items.size() > maxNamed + 1 ? maxNamed : items.size();
        std::vector<std::string> names;
        for (std::size_t i = 0; i < named; ++i) names.push_back(name(items[i]));
        return joined(names, ", ") + (named < items.size() ? fmt::format(" and {} more", items.size() - named) : "");
    }

    /// Adds a proposal that names nodes, if there are any. "{}" in its text stands for them.
    void offer(Proposal proposal) {
        if (proposal.nodes.empty()) return;
        proposal.text.replace(proposal.text.find("{}"), 2,
                              listed(proposal.nodes, [&](NodeId id) { return scene_.paths().of(id); }));
        proposals_.push_back(std::move(proposal));
    }

    /// Offers to change the props of each drawn node of this type for which `edit` returns true.
    template <typename T, typename Edit>
    void offerEdit(Proposal proposal, Edit edit) {
        for (const NodeId id : drawn_) {
            const NodeDescription& description = *tree_[id].description;
            if (!isA<T>(id)) continue;
            if (!proposal.changes.replacedProps.contains(&description)) {
                T props = *description.as<T>();
                if (!edit(props, id)) continue;
                proposal.changes.replacedProps.emplace(&description, std::make_shared<T>(std::move(props)));
            }
            proposal.nodes.push_back(id);
        }
        offer(std::move(proposal));
    }

    void proposeHiding() {
        // For each node: whether its subtree costs anything, and whether anything in it is needed.
        std::vector<bool> costs(tree_.size());
        std::vector<bool> isNeeded(tree_.size());
        for (const NodeId id : drawn_) costs[id] = true;
        for (const Command* command : dropInvisible(scene_.director.plan()).commands) isNeeded[command->node] = true;
        // What the game shows may be what our own frame has left out.
        for (const Command* command : scene_.description.isCroppedByFraming ? Commands(list_.commands) : Commands()) {
            if (!isFullyTransparent(*command)) isNeeded[command->node] = true;
        }
        for (auto id = static_cast<NodeId>(tree_.size()); id-- > 0;) {
            if (isA<CameraProps>(id) || isA<ScissorProps>(id)) isNeeded[id] = true;
            const NodeId parent = tree_[id].parent;
            if (parent != noNode && costs[id]) costs[parent] = true;
            if (parent != noNode && isNeeded[id]) isNeeded[parent] = true;
        }
        Proposal proposal{"hide", "hide what costs draw calls and shows nothing in this frame: {}"};
        for (NodeId id = 0; id < tree_.size();) {
            const bool isStencil = tree_[id].parent != noNode && tree_[id].description->isAttachment;
            if (costs[id] && !isNeeded[id] && !isStencil) proposal.nodes.push_back(id);
            id = isNeeded[id] && !isStencil ? id + 1 : tree_[id].subtreeEnd;
        }
        proposal.changes.hidden = proposal.nodes;
        offer(std::move(proposal));
    }

    void proposeDynamicAtlas() {
        if (!scene_.description.engine->advice.dynamicAtlas ||
            scene_.director.stage().context.binder.usesDynamicAtlas())
            return;
        proposals_.push_back(
            {"dynamicAtlas", "turn on the dynamic atlas", {.dynamicAtlas = true}, {}, std::string(atlasRisk)});
    }

    void proposeAtlas() {
        std::map<std::pair<Filter, bool>, std::vector<const Texture*>> groups;
        std::set<const Texture*> seen;
        for (const NodeId id : drawn_) {
            for (const Texture* image : tree_[id].description->props()->packableTextures()) {
                if (image->origin == Texture::Origin::Image && !image->repeats && seen.insert(image).second)
                    groups[{image->filter, image->premultiplied}].push_back(image);
            }
        }
        for (const auto& [sampling, images] : groups) {
            MaterialTable unused;
            const std::vector<const Texture*> packed = TextureBinder(unused).packTogether(images);
            if (packed.size() < 2) continue;
            const std::string names = listed(packed, [](const Texture* image) { return image->name; });
            proposals_.push_back(
                {"atlas", "pack " + names + " into one atlas", {.atlases = {packed}}, {}, std::string(atlasRisk)});
        }
    }

    /// Lists are worth layering: nodes with several children that each draw more than one thing.
    void proposeLayering() {
        constexpr std::size_t maxTried = 3;
        std::vector<NodeId> lists;
        for (NodeId id = 0; id < tree_.size(); ++id) {
            const auto isBranch = [&](NodeId child) { return tree_[child].childCount > 0; };
            const bool isFree = tree_[id].running && (tree_[id].flags & flow::childrenInLayers) == 0;
            if (isFree && std::ranges::count_if(tree_.childrenOf(tree_[id]), isBranch) >= 2) lists.push_back(id);
        }
        const std::vector<Statistics> costs = countSubtrees(scene_.director.frame(), tree_, lists);
        std::vector<std::pair<std::size_t, NodeId>> ranked;
        for (std::size_t i = 0; i < lists.size(); ++i)
            ranked.emplace_back(costs[i].drawCalls * tree_[lists[i]].childCount, lists[i]);
        std::ranges::sort(ranked, std::greater{});
        ranked.resize(std::min(ranked.size(), maxTried));
        for (const auto& [weight, id] : ranked)
            offer({"layer", std::string(scene_.description.engine->advice.layering), {.layered = {id}}, {id}});
    }

    void proposeLabelChanges() {
        using Cache = CreatorLabelProps::Cache;
        offerEdit<CreatorLabelProps>({"label", "set the cache mode to bitmap on {}", {}, {}, std::string(atlasRisk)},
                                     [](CreatorLabelProps& props, NodeId /*id*/) {
                                         return !props.bitmapFont &&
                                                std::exchange(props.cache, Cache::Bitmap) == Cache::None;
                                     });
        offerEdit<CreatorLabelProps>(
            {"label", "set the cache mode to char on {}", {}, {}, "text is then set letter by letter, with no kerning"},
            [](CreatorLabelProps& props, NodeId /*id*/) {
                return !props.bitmapFont && !props.shadow && props.underline == 0 &&
                       std::exchange(props.cache, Cache::Char) != Cache::Char;
            });
        offerEdit<LabelProps>({"label",
                               "export the TTF font as a bitmap font, and use that for {}",
                               {},
                               {},
                               "an exported font may place its glyphs differently"},
                              [](LabelProps& props, NodeId /*id*/) {
                                  return props.asBitmapFont = props.face && !props.shadow && !props.outline;
                              });
    }

    void proposeOneBlend() {
        std::map<Blend, std::size_t> uses;
        std::map<NodeId, Blend> atBreaks;
        for (std::size_t i = 0; i < list_.draws.size(); ++i) {
            const Draw& draw = list_.draws[i];
            if (!draw.reasons.has(Reason::Blend) &&
                !(i + 1 < list_.draws.size() && list_.draws[i + 1].reasons.has(Reason::Blend)))
                continue;
            for (const Command* command : list_.commandsOf(draw)) {
                uses[draw.material->blend] += command->canMerge();
                atBreaks[command->node] = draw.material->blend;
            }
        }
        if (uses.empty()) return;
        const Blend usual = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
        const Proposal proposal{"blend",
                                "give {} the blend mode of the neighbours, " + describe(usual),
                                {},
                                {},
                                "another blend mode looks different"};
        const auto adopt = [&](auto& props, NodeId id) {
            props.blend = usual;
            return atBreaks.contains(id) && atBreaks[id] != usual;
        };
        offerEdit<SpriteProps>(proposal, adopt);
        offerEdit<CreatorLabelProps>(proposal, adopt);
    }

    bool breaksFor(Reason reason) const {
        return std::ranges::any_of(list_.draws, [&](const Draw& draw) { return draw.reasons.has(reason); });
    }

    void proposeSharedMaterial() {
        if (!breaksFor(Reason::OwnMaterial)) return;
        const Proposal proposal{"material", "move the blend factors of {} into a material that they share"};
        const auto share = [](auto& props, NodeId /*id*/) {
            if (props.shader.material || props.blend.value_or(straightAlpha) == straightAlpha) return false;
            props.shader.material = describe(props.blend.value_or(straightAlpha));
            return true;
        };
        offerEdit<SpriteProps>(proposal, share);
        offerEdit<CreatorLabelProps>(proposal, share);
    }

    /// Only among layers that the same cameras see, so that the picture stays.
    void proposeOneLayer() {
        if (!breaksFor(Reason::Layer)) return;
        std::map<std::uint32_t, std::size_t> uses;
        for (const NodeId id : drawn_) ++uses[tree_[id].cameraMask];
        const std::uint32_t usual =
            std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
        Proposal proposal{"cameraLayer", "put {} on layer " + layerName(usual) + ", with the neighbours"};
        for (const NodeId id : drawn_) {
            const std::uint32_t own = tree_[id].cameraMask;
            const auto seesAlike = [&](const View& view) {
                return ((view.cameraFlags & own) != 0) == ((view.cameraFlags & usual) != 0);
            };
            if (own == usual || !std::ranges::all_of(list_.views, seesAlike)) continue;
            proposal.nodes.push_back(id);
            proposal.changes.cameraMasks.emplace_back(id, usual);
        }
        offer(std::move(proposal));
    }

    void proposeLargerBuffer() {
        if (!breaksFor(Reason::VertexBuffer)) return;
        // Indices have 16 bits.
        constexpr int largestBuffer = 65'536;
        constexpr int bytesPerVertex = 36;
        int buffers = 1;
        for (NodeId id = 0; id < tree_.size(); ++id) {
            if (tree_[id].buffer != noBuffer) buffers = std::max(buffers, tree_[id].buffer + 1);
        }
        const SceneDescription& scene = scene_.description;
        const double needed =
            static_cast<double>(buffers) * scene.vertexBufferSize.value_or(scene.engine->reservedBufferVertices);
        const int size = static_cast<int>(std::min<double>(needed, largestBuffer));
        proposals_.push_back(
            {"vertexBuffer",
             fmt::format("raise the macro BATCHER2D_MEM_INCREMENT to {}", (size * bytesPerVertex + 1023) / 1024),
             {.vertexBufferSize = size}});
    }

    /// Rectangle clips ignore rotation and cameras and do not nest.
    void proposeScissors() {
        if (!scene_.description.engine->advice.rectangleClips) return;
        Proposal proposal{"scissor", "use a ClippingRectangleNode instead of the stencil of {}"};
        std::map<const NodeDescription*, std::vector<NodeId>> candidates;
        for (NodeId id = 0; id < tree_.size();) {
            const auto* clip = tree_[id].description->as<ClipProps>();
            const std::optional<Rect> region = clip != nullptr && !clip->inverted && clip->alphaThreshold >= 1
                                                   ? rectangleOf(tree_[id + 1])
                                                   : std::nullopt;
            const bool suits = region && suitsScissor(id);
            if (suits) candidates[tree_[id].description].push_back(id);
            id = suits || isA<ScissorProps>(id) || isA<RenderTextureProps>(id) ? tree_[id].subtreeEnd : id + 1;
        }
        for (const auto& [description, copies] : candidates) {
            if (static_cast<double>(copies.size()) != description->instances) continue;
            const Rect region = rectangleOf(tree_[copies[0] + 1]).value();
            const auto scissor = std::make_shared<ScissorProps>();
            scissor->region = region;
            proposal.changes.replacedProps.emplace(description, scissor);
            for (const NodeId id : copies) {
                proposal.nodes.push_back(id);
                proposal.changes.hidden.push_back(id + 1);
                const Affine& world = tree_[id].world;
                const Vec4 edges(Vec2(transformPoint(world, Vec3(region.origin(), 0))),
                                 region.size() * Vec2(world[0].x, world[1].y));
                if (edges != glm::floor(edges)) proposal.risk = "a rectangle clip's edges are cut to whole pixels";
            }
        }
        std::ranges::sort(proposal.nodes);
        offer(std::move(proposal));
    }

    bool suitsScissor(NodeId id) const {
        const Node& node = tree_[id];
        const Affine& world = node.world;
        if (node.reachedAt == 0 || node.cameraMask != 1 || world[0] != Vec3(world[0].x, 0, 0) ||
            world[1] != Vec3(0, world[1].y, 0))
            return false;
        for (NodeId inner = id; inner < node.subtreeEnd; ++inner) {
            if (isA<ScissorProps>(inner) || tree_[inner].description->globalZ != node.description->globalZ)
                return false;
        }
        return world[0].x > 0 && world[1].y > 0 && world[3].z == 0;
    }

    const LoadedScene& scene_;
    const NodeTree& tree_;
    const DrawList& list_;
    /// The nodes that have commands in the frame, in file order.
    std::vector<NodeId> drawn_;
    std::vector<Proposal> proposals_;
};

}  // namespace

std::vector<Proposal> propose(const LoadedScene& scene) {
    return Proposer(scene).run();
}

}  // namespace quadshot
