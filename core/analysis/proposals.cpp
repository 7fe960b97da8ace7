#include "core/analysis/proposals.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/analysis/explanation.h"
#include "core/analysis/order_proposals.h"
#include "core/analysis/scripted_parts.h"
#include "core/analysis/skeleton_costs.h"
#include "core/assets/builtin_art.h"
#include "core/base/text.h"
#include "core/draw/optimizer.h"
#include "core/draw/reach.h"
#include "core/scene/effect/effect.h"
#include "core/scene/nodes/camera/camera_node.h"
#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/draw_node/draw_node.h"
#include "core/scene/nodes/label/label.h"
#include "core/scene/nodes/render_texture/render_texture.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {
namespace {

/// Such an image cannot be packed, as no game has it as a file.
bool isInEngineCode(const Texture& image) {
    if (!image.name.starts_with(BuiltinArt::prefix)) return false;
    const auto art = std::ranges::find(builtinArt(), image.name.substr(BuiltinArt::prefix.size()), &BuiltinArt::name);
    return art != builtinArt().end() && art->frameUuid.empty() && !art->name.starts_with("Default/");
}

constexpr std::string_view bitmapCacheCaveat =
    "each new text of a BITMAP label takes more of the dynamic atlas, until the next scene loads; leave a label that "
    "changes often at NONE";
constexpr std::string_view charCacheCaveat =
    "all CHAR labels share one sheet with a cell for each character, size and colour; once it is full, new characters "
    "are not drawn";

/// This is a change to the value that a node's file has, with the place of that value.
struct PlacedEdit {
    ui::FilePosition place;
    std::optional<ui::Edit> edit;
    std::vector<ui::Edit> furtherEdits{};
};

/// Finds where the picture or the font of a renderer is set not to be packable, if that alone keeps it out of the
/// atlas.
std::optional<ui::FilePosition> findUnpackable(const ui::Component* renderer) {
    const auto of = [](const auto& asset) -> std::optional<ui::FilePosition> {
        if (!asset || !asset->image) return std::nullopt;
        return asset->image->packable ? asset->unpackableAt : asset->image->unpackableAt;
    };
    if (const auto* sprite = std::get_if<ui::Sprite>(renderer)) return of(sprite->frame.asset);
    const auto* label = std::get_if<ui::Label>(renderer);
    return label != nullptr ? of(label->font.asset) : std::nullopt;
}

/// Tells whether the renderer has an effect of the user's, even one that cannot be run.
bool hasEffect(const ui::Renderable& renderer) {
    const ui::MaterialAsset* material = renderer.material.asset.get();
    return renderer.material.problem || (material != nullptr && material->effect && !material->effect->drawsAsSprite());
}

/// A user's shader may count on texture coordinates from 0 to 1, so no advice packs its image. That holds for hidden
/// nodes too, as a script may show them.
std::set<const Texture*> findTexturesOfEffects(const LoadedScene& scene, const Guards& guards) {
    std::set<Path> files = guards.imagesOfEffects();
    for (NodeId id = 0; scene.document && id < scene.document->size(); ++id) {
        const auto add = [&](const auto* renderer, const auto& shown) {
            if (hasEffect(*renderer) && shown.asset && shown.asset->image) files.insert(shown.asset->image->file);
        };
        for (const ui::Component& component : (*scene.document)[id].components) {
            if (const auto* sprite = std::get_if<ui::Sprite>(&component)) add(sprite, sprite->frame);
            if (const auto* label = std::get_if<ui::Label>(&component)) add(label, label->font);
        }
    }
    std::set<const Texture*> textures;
    for (const auto& [texture, source] : scene.description.imageSources) {
        if (!source.file.empty() && files.contains(source.file)) textures.insert(texture);
    }
    for (const Draw& draw : scene.director.frame().list.draws) {
        if (draw.material->program->hasCustomStage()) textures.insert(draw.material->texture);
    }
    return textures;
}

/// Gives the region of a stencil that is one upright rectangle, in the space of its clip.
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
    Proposer(const LoadedScene& scene, const Guards& guards)
        : scene_(scene),
          guards_(guards),
          tree_(scene.director.stage().tree),
          list_(scene.director.frame().list),
          features_(scene.document ? scene.document->features : EngineFeatures{}),
          usedByEffects_(findTexturesOfEffects(scene, guards)) {
        for (const Command* command : list_.commands) {
            if (drawn_.empty() || drawn_.back() != command->node) drawn_.push_back(command->node);
        }
        std::ranges::sort(drawn_);
        drawn_.erase(std::unique(drawn_.begin(), drawn_.end()), drawn_.end());
    }

    std::vector<Proposal> run() && {
        proposeHiding();
        proposeDynamicAtlas();
        proposePackable();
        proposeAtlas();
        for (Proposal& layering : proposeLayering(scene_, scene_.director, guards_))
            proposals_.push_back(std::move(layering));
        if (auto order = proposeSiblingOrder(scene_, scene_.director, guards_)) proposals_.push_back(std::move(*order));
        proposeLabelChanges();
        proposeOneBlend();
        proposeScissors();
        proposeSharedMaterial();
        proposeOneLayer();
        proposeLargerBuffer();
        for (Proposal& proposal : proposeForSkeletons(scene_)) {
            if (features_.skeletonBatching || proposal.kind != ProposalKind::SkeletonBatch) offer(std::move(proposal));
        }
        return std::move(proposals_);
    }

private:
    template <typename T>
    bool isA(NodeId id) const {
        return tree_[id].description->template as<T>() != nullptr;
    }

    /// Tells whether the frame lacks something that the engine draws for the node, so that no edit of it can be judged.
    bool isUnseen(NodeId id) const {
        if (documentNodeOf(scene_, id) == nullptr) return false;
        const ui::Renderable* renderer = renderableOf(scene_, id);
        return guards_.isSkipped(tree_[id].description->documentNode) ||
               (renderer != nullptr && renderer->material.problem);
    }

    /// Adds a proposal that names nodes, if there are any. "{}" in its text stands for them.
    void offer(Proposal proposal) {
        if (proposal.nodes.empty()) return;
        if (proposal.parts.empty()) proposal.listNodes(scene_);
        proposals_.push_back(std::move(proposal));
    }

    /// Offers to change the props of each drawn node of this type for which `change` returns true.
    /// For a node of an editor's document, `editOf(renderer, props)` is the same change in its file.
    template <typename T, typename Change, typename EditOf>
    void offerEdit(Proposal proposal, Change change, EditOf editOf) {
        PartsByPlace parts;
        std::set<const NodeDescription*> changed;
        for (const NodeId id : drawn_) {
            const NodeDescription& description = *tree_[id].description;
            if (!isA<T>(id) || isUnseen(id)) continue;
            std::shared_ptr<T> props;
            if (!changed.contains(&description)) {
                props = std::make_shared<T>(*description.as<T>());
                if (!change(*props, id)) continue;
                changed.insert(&description);
            }
            const ui::Renderable* renderer = renderableOf(scene_, id);
            PlacedEdit placed = renderer != nullptr ? editOf(*renderer, *description.as<T>()) : PlacedEdit{};
            ProposalPart& part = parts.at(placed.place);
            part.nodes.push_back(id);
            part.edit = std::move(placed.edit);
            part.furtherEdits = std::move(placed.furtherEdits);
            if (props) part.changes.replacedProps.emplace(&description, std::move(props));
        }
        offer(std::move(parts).complete(std::move(proposal), scene_));
    }

    /// Offers to change a setting of the whole project.
    void offerSetting(Proposal proposal, ui::Edit edit) {
        proposal.parts = {
            {.changes = proposal.changes, .edit = scene_.document ? std::optional(std::move(edit)) : std::nullopt}};
        proposal.reach = Proposal::Reach::Wide;
        proposals_.push_back(std::move(proposal));
    }

    void proposeHiding() {
        // These say for each node whether its subtree costs anything, and whether anything in it is needed.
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
        Proposal proposal{
            .kind = ProposalKind::Hide,
            .text = "hide what costs draw calls and shows nothing in this frame: {}",
            .caveat =
                "hiding needs a script that shows each node again when it comes into view, such as a virtual list",
            .means = Proposal::Means::Script};
        for (NodeId id = 0; id < tree_.size();) {
            const bool isStencil = tree_[id].parent != noNode && tree_[id].description->isAttachment;
            if (costs[id] && !isNeeded[id] && !isStencil) proposal.nodes.push_back(id);
            id = isNeeded[id] && !isStencil ? id + 1 : tree_[id].subtreeEnd;
        }
        proposal.changes.hidden = proposal.nodes;
        offer(std::move(proposal));
    }

    /// Tells whether the dynamic atlas would take the image of a sprite whose effect needs its own coordinates.
    bool wouldSpoilEffect(NodeId id) const {
        const auto* sprite = tree_[id].description->as<SpriteProps>();
        return sprite != nullptr && sprite->shader.effect && sprite->shader.effect->needsOwnTexture() &&
               sprite->packable && sprite->frame.texture->packable;
    }

    void proposeDynamicAtlas() {
        if (!scene_.description.engine->advice.dynamicAtlas || !features_.dynamicAtlas ||
            scene_.director.stage().context.binder.usesDynamicAtlas())
            return;
        if (std::ranges::any_of(drawn_, [&](NodeId id) { return wouldSpoilEffect(id); })) return;
        offerSetting({.kind = ProposalKind::DynamicAtlas,
                      .text = "turn on the dynamic atlas",
                      .changes = {.dynamicAtlas = true},
                      .risk = Risk::AtlasRounding,
                      .caveat = std::string(scene_.description.engine->advice.dynamicAtlasSwitch) +
                                "; the game then keeps a copy of each image in memory"},
                     ui::UseDynamicAtlas{});
    }

    void proposePackable() {
        if (!scene_.document || !features_.dynamicAtlas) return;
        PartsByPlace parts;
        for (const NodeId id : drawn_) {
            const ui::Node* node = documentNodeOf(scene_, id);
            const std::optional<ui::FilePosition> setting =
                findUnpackable(node != nullptr ? node->renderer() : nullptr);
            if (!setting) continue;
            const std::vector<const Texture*> images = tree_[id].description->props()->packableTextures();
            // A compressed image stays out of the atlas whatever is ticked.
            if (images.empty() || images[0]->gpuBytes || usedByEffects_.contains(images[0])) continue;
            ProposalPart& part = parts.at(*setting);
            part.nodes.push_back(id);
            part.changes.madePackable = {images[0]};
            part.edit = ui::MakePackable{*setting};
            part.names = {images[0]->name};
        }
        offer(std::move(parts).complete(
            {.kind = ProposalKind::Packable,
             .text = "tick Packable on {}",
             .risk = Risk::AtlasRounding,
             .caveat = "an effect that counts on texture coordinates from 0 to 1 cannot use a packed image",
             .isUnnoticeable = true},
            scene_));
    }

    void proposeAtlas() {
        std::map<std::pair<Filter, bool>, std::vector<const Texture*>> groups;
        std::set<const Texture*> seen;
        for (const NodeId id : drawn_) {
            for (const Texture* image : tree_[id].description->props()->packableTextures()) {
                if (image->origin == Texture::Origin::Image && !image->repeats && !isInEngineCode(*image) &&
                    !usedByEffects_.contains(image) && seen.insert(image).second)
                    groups[{image->filter, image->premultiplied}].push_back(image);
            }
        }
        for (const auto& [sampling, images] : groups) {
            MaterialTable unused;
            const std::vector<const Texture*> packed = TextureBinder(unused).packTogether(images);
            if (packed.size() < 2) continue;
            Proposal proposal{.kind = ProposalKind::Atlas,
                              .text = "pack {} into one atlas",
                              .changes = {.atlases = {packed}},
                              .risk = Risk::AtlasRounding,
                              .isUnnoticeable = true};
            std::vector<std::string> names;
            names.reserve(packed.size());
            for (const Texture* image : packed) names.push_back(image->name);
            proposal.list(names);
            proposals_.push_back(std::move(proposal));
        }
    }

    using CacheModePlace = std::tuple<std::string, int, int>;

    static CacheModePlace placeOfCacheMode(const ui::Label& label) {
        const SourceLocation at = label.origin.of("cacheMode").location();
        return {at.file, at.position.line, at.position.column};
    }

    const ui::Label* labelOf(NodeId id) const {
        const ui::Node* node = documentNodeOf(scene_, id);
        return node != nullptr ? node->find<ui::Label>() : nullptr;
    }

    /// Any copy counts, drawn or not, as an edit reaches them all.
    std::set<CacheModePlace> cacheModesOfLabelsWith(Uses uses) const {
        std::set<CacheModePlace> places;
        for (NodeId id = 0; scene_.document && id < scene_.document->size(); ++id) {
            const auto* label = (*scene_.document)[id].find<ui::Label>();
            if (label != nullptr && guards_.has(id, uses)) places.insert(placeOfCacheMode(*label));
        }
        return places;
    }

    template <typename Suits>
    void offerCacheMode(CreatorLabelProps::Cache mode, Risk risk, Suits suits) {
        const bool isBitmap = mode == CreatorLabelProps::Cache::Bitmap;
        if (!features_.cacheModes || (isBitmap && !features_.dynamicAtlas)) return;
        const std::string text = scene_.document
                                     ? fmt::format("set Cache Mode to {} on {{}}", isBitmap ? "BITMAP" : "CHAR")
                                     : fmt::format("set the cache mode to {} on {{}}", isBitmap ? "bitmap" : "char");
        // Such a text would soon move on to another page of the dynamic atlas, and so lose the saving.
        const std::set<CacheModePlace> restless = cacheModesOfLabelsWith(use::when(isBitmap, use::restlessText));
        offerEdit<CreatorLabelProps>(
            {.kind = ProposalKind::Label,
             .text = text,
             .risk = risk,
             .caveat = std::string(isBitmap ? bitmapCacheCaveat : charCacheCaveat)},
            [&](CreatorLabelProps& props, NodeId id) {
                const ui::Label* label = restless.empty() ? nullptr : labelOf(id);
                if (label != nullptr && restless.contains(placeOfCacheMode(*label))) return false;
                const bool changes = !props.bitmapFont && !props.isSystemText && props.cache != mode &&
                                     !props.shader.effect && !props.shader.fragment && suits(props, id);
                props.cache = mode;
                props.atlasPage.reset();
                if (!isBitmap && widensLetters(props)) props.spacing = -2 * props.outlineWidth();
                if (!isBitmap && props.lineHeight <= 0) props.lineHeight = props.fontSize;
                return changes;
            },
            [&](const ui::Renderable& label, const CreatorLabelProps& props) {
                return PlacedEdit{label.origin.of("cacheMode"),
                                  ui::SetProperty::of(label.origin, "Label.cacheMode", mode),
                                  isBitmap ? std::vector<ui::Edit>() : editsForSingleLetters(label.origin, props)};
            });
    }

    /// These keep the text where it was once it has the CHAR cache.
    std::vector<ui::Edit> editsForSingleLetters(const ui::Origin& label, const CreatorLabelProps& props) const {
        std::vector<ui::Edit> edits;
        if (widensLetters(props))
            edits.emplace_back(ui::SetProperty::of(label, "Label.spacingX", -2 * props.outlineWidth()));
        // Only a painted text takes a line height of 0 for its font's size.
        if (props.lineHeight <= 0) edits.emplace_back(ui::SetProperty::of(label, "Label.lineHeight", props.fontSize));
        return edits;
    }

    /// Tells whether the CHAR cache would set each letter apart by its outline. A negative spacing makes up for that.
    bool widensLetters(const CreatorLabelProps& props) const {
        return props.outline && scene_.description.engine->text.outlineWidensLetters;
    }

    /// Makes two of the last proposal: one for the labels whose text stays, and the whole.
    void offerStayingTextsApart() {
        const std::set<CacheModePlace> changing = cacheModesOfLabelsWith(use::text);
        Proposal staying = proposals_.back();
        staying.isUnnoticeable = true;
        const std::size_t left = std::erase_if(staying.parts, [&](const ProposalPart& part) {
            const ui::Label* label = labelOf(part.nodes[0]);
            return label == nullptr || changing.contains(placeOfCacheMode(*label));
        });
        if (staying.parts.empty()) return;
        staying.gatherParts(scene_);
        if (left == 0) proposals_.pop_back();
        proposals_.insert(proposals_.end() - (left == 0 ? 0 : 1), std::move(staying));
    }

    void noteFurtherEdits(Proposal& proposal) const {
        if (std::ranges::none_of(proposal.parts, [](const ProposalPart& part) { return !part.furtherEdits.empty(); }))
            return;
        proposal.pattern +=
            ", and where needed Spacing X to minus twice the outline, and a Line Height of 0 to the Font Size";
        proposal.gatherParts(scene_);
    }

    void proposeLabelChanges() {
        using Cache = CreatorLabelProps::Cache;
        const auto hasCharCache = [&](NodeId id) {
            const auto* label = tree_[id].description->as<CreatorLabelProps>();
            return label != nullptr && !label->bitmapFont && label->cache == Cache::Char;
        };
        const std::size_t earlier = proposals_.size();
        offerCacheMode(Cache::Bitmap, Risk::AtlasRounding,
                       [](const CreatorLabelProps& props, NodeId /*id*/) { return props.cache == Cache::None; });
        if (proposals_.size() > earlier && scene_.document) offerStayingTextsApart();
        if (std::ranges::any_of(drawn_, hasCharCache))
            offerCacheMode(Cache::Bitmap, Risk::WholeLines,
                           [](const CreatorLabelProps& /*props*/, NodeId /*id*/) { return true; });
        offerCacheMode(Cache::Char, Risk::SingleLetters, [&](const CreatorLabelProps& props, NodeId id) {
            const bool isPlain = !props.shadow && props.underline == 0 && !props.faces.bold && !props.faces.italic;
            const bool isDrawnAlone = props.fontFile && scene_.description.engine->drawsTrueTypeCharsAlone;
            // No file can set the spacing or the line height of a RichText's pieces.
            const ui::Node* node = documentNodeOf(scene_, id);
            const bool needsMore = widensLetters(props) || props.lineHeight <= 0;
            return isPlain && !(needsMore && (node == nullptr || node->isSpawned)) && !isDrawnAlone;
        });
        if (proposals_.size() > earlier) noteFurtherEdits(proposals_.back());
        const auto withoutEdit = [](const ui::Renderable& label, const auto& /*props*/) {
            return PlacedEdit{label.origin.object, {}};
        };
        offerEdit<LabelProps>(
            {.kind = ProposalKind::Label,
             .text = "export the TTF font as a bitmap font, and use that for {}",
             .risk = Risk::ExportedFont},
            [](LabelProps& props, NodeId /*id*/) {
                props.asBitmapFont = props.face && !props.shadow && !props.outline;
                return props.asBitmapFont;
            },
            withoutEdit);
        offerEdit<CreatorLabelProps>(
            {.kind = ProposalKind::Label,
             .text = "use one bitmap font, in place of the system font, for {}",
             .risk = Risk::OtherFont},
            [](CreatorLabelProps& props, NodeId /*id*/) {
                props.cache = Cache::Char;
                return props.isSystemText;
            },
            withoutEdit);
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
        const Proposal proposal{
            .kind = ProposalKind::Blend,
            .text = scene_.document
                        ? fmt::format(
                              "set Src Blend Factor to {} and Dst Blend Factor to {}, as the neighbours have, on {{}}",
                              nameOf(usual.source), nameOf(usual.destination))
                        : "give {} the blend mode of the neighbours, " + describe(usual),
            .risk = Risk::OtherBlend};
        const auto editOf = [&](const ui::Renderable& renderer, const auto& /*props*/) {
            const bool isMaterials = renderer.material.asset && renderer.material.asset->blend;
            const std::string_view differing =
                renderer.blend.source != usual.source ? "blend.source" : "blend.destination";
            return PlacedEdit{
                renderer.origin.of(differing),
                isMaterials ? std::nullopt
                            : std::optional<ui::Edit>(ui::SetProperty::of(renderer.origin, "Sprite.blend", usual))};
        };
        const auto adopt = [&](auto& props, NodeId id) {
            props.blend = usual;
            return atBreaks.contains(id) && atBreaks[id] != usual;
        };
        offerEdit<SpriteProps>(proposal, adopt, editOf);
        offerEdit<CreatorLabelProps>(proposal, adopt, editOf);
    }

    bool breaksFor(Reason reason) const {
        return std::ranges::any_of(list_.draws, [&](const Draw& draw) { return draw.reasons.has(reason); });
    }

    void proposeSharedMaterial() {
        if (!breaksFor(Reason::OwnMaterial)) return;
        const Proposal proposal{.kind = ProposalKind::Material,
                                .text = "move the blend factors of {} into a Custom Material that they share",
                                .reach = Proposal::Reach::Wide};
        const auto editOf = [](const ui::Renderable& renderer, const auto& /*props*/) {
            return PlacedEdit{renderer.origin.object, ui::ShareBlend{renderer.origin, renderer.blend}};
        };
        const auto share = [](auto& props, NodeId /*id*/) {
            if (props.shader.material || props.shader.grey || props.blend.value_or(straightAlpha) == straightAlpha)
                return false;
            props.shader.material = describe(props.blend.value_or(straightAlpha));
            return true;
        };
        offerEdit<SpriteProps>(proposal, share, editOf);
        offerEdit<CreatorLabelProps>(proposal, share, editOf);
    }

    /// It chooses only among layers that the same cameras see, so that the picture stays.
    void proposeOneLayer() {
        if (!breaksFor(Reason::Layer)) return;
        std::map<std::uint32_t, std::size_t> uses;
        for (const NodeId id : drawn_) ++uses[tree_[id].cameraMask];
        const std::uint32_t usual =
            std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; })->first;
        PartsByPlace parts;
        for (const NodeId id : drawn_) {
            const std::uint32_t own = tree_[id].cameraMask;
            const auto seesAlike = [&](const View& view) {
                return ((view.cameraFlags & own) != 0) == ((view.cameraFlags & usual) != 0);
            };
            if (own == usual || isUnseen(id) || !std::ranges::all_of(list_.views, seesAlike)) continue;
            const ui::Node* node = documentNodeOf(scene_, id);
            if (node != nullptr && node->isSpawned) node = &(*scene_.document)[node->parent];
            ProposalPart& part = parts.at(node != nullptr ? node->origin.of("cameraMask") : ui::FilePosition{});
            part.nodes.push_back(id);
            part.changes.cameraMasks.emplace_back(id, usual);
            if (node != nullptr) part.edit = ui::SetProperty::of(node->origin, "layer", usual);
        }
        offer(
            std::move(parts).complete({.kind = ProposalKind::CameraLayer,
                                       .text = "set Layer to " + layerName(usual) + ", as the neighbours have, on {}",
                                       .caveat = "the cameras of each scene that uses these nodes must see that layer",
                                       .reach = Proposal::Reach::Wide},
                                      scene_));
    }

    void proposeLargerBuffer() {
        if (!features_.vertexBufferMacro || !breaksFor(Reason::VertexBuffer)) return;
        // Indices have 16 bits, so a buffer has fewer than 65,536 vertices.
        constexpr double maxKilobytes = 2303;
        constexpr int bytesPerVertex = 36;
        int buffers = 1;
        for (NodeId id = 0; id < tree_.size(); ++id) {
            if (tree_[id].buffer != noBuffer) buffers = std::max(buffers, tree_[id].buffer + 1);
        }
        const SceneDescription& scene = scene_.description;
        const int sizeNow = scene.vertexBufferSize.value_or(scene.engine->reservedBufferVertices);
        const double bytesNeeded = static_cast<double>(buffers) * sizeNow * bytesPerVertex;
        const int kilobytes = static_cast<int>(std::min(std::ceil(bytesNeeded / 1024), maxKilobytes));
        const int size = kilobytes * 1024 / bytesPerVertex;
        if (size <= sizeNow) return;
        offerSetting({.kind = ProposalKind::VertexBuffer,
                      .text = fmt::format(
                          "raise BATCHER2D_MEM_INCREMENT to {} in Project Settings > Macro Configuration", kilobytes),
                      .changes = {.vertexBufferSize = size}},
                     ui::SetVertexBufferSize{kilobytes});
        if (!scene.buffersAreKnown) return;
        // The edited files would count as before, so `fix` could not confirm it.
        proposals_.back().parts[0].edit.reset();
        proposals_.back().caveat = "a recording keeps the buffers that the game had, so record it again afterwards";
    }

    /// Rectangle clips ignore rotation and cameras and do not nest.
    void proposeScissors() {
        if (!scene_.description.engine->advice.rectangleClips) return;
        Proposal proposal{.kind = ProposalKind::Scissor,
                          .text = "use a ClippingRectangleNode instead of the stencil of {}"};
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
                if (edges != glm::floor(edges)) proposal.risk = Risk::WholePixelClip;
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
    const Guards& guards_;
    const NodeTree& tree_;
    const DrawList& list_;
    EngineFeatures features_;
    std::set<const Texture*> usedByEffects_;
    /// These are the nodes that have commands in the frame, in file order.
    std::vector<NodeId> drawn_;
    std::vector<Proposal> proposals_;
};

}  // namespace

std::vector<Proposal> propose(const LoadedScene& scene, const Guards& guards) {
    return withScriptedPartsApart(Proposer(scene, guards).run(), scene);
}

}  // namespace quadshot
