#include "core/analysis/scripted_parts.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>

#include "core/base/overloaded.h"

namespace quadshot {
namespace {

class ScriptFinder {
public:
    explicit ScriptFinder(const LoadedScene& scene)
        : scene_(scene), savedKind_(kindOf((*scene.document)[ui::Document::top].origin.object)) {}

    bool decides(const ProposalPart& part) const {
        const auto isBlendSet = [&](const ui::Origin& renderer) {
            return isInState(renderer.of("blend.source")) || isInState(renderer.of("blend.destination")) ||
                   isInState(renderer.of("material"));
        };
        const auto isOrdered = [&](const ui::OrderSiblings& edit) {
            return hasAddedNode(edit.nodes) ||
                   std::ranges::any_of(part.nodes, [&](NodeId id) { return ordersChildren(id); });
        };
        return part.edit &&
               std::visit(Overloaded{[&](const ui::SetProperty& edit) {
                                         if (isSubclass(part, edit.owner)) return true;
                                         if (edit.property->type == ui::Property::Type::Blend)
                                             return isBlendSet(edit.owner);
                                         return std::ranges::any_of(
                                             edit.property->members,
                                             [&](std::string_view member) { return isInState(edit.owner.of(member)); });
                                     },

                                     [&](const ui::ShareBlend& edit) {
                                         return isBlendSet(edit.renderer) || isSubclass(part, edit.renderer);
                                     },
                                     [&](const ui::AddLayers& edit) { return isInState(edit.node); },
                                     [&](const ui::AddSorting& edit) { return isInState(edit.renderer.object); },

                                     [&](const ui::OrderSiblings& edit) { return isOrdered(edit); },
                                     // The rest change an asset or a setting, which holds for any node.
                                     [](const auto& /*edit*/) { return false; }},
                          *part.edit);
    }

private:
    static Path kindOf(const ui::FilePosition& place) { return Path(place.location().file).extension(); }
    bool isInState(const ui::FilePosition& place) const { return kindOf(place) == ".json" && savedKind_ != ".json"; }

    /// Siblings that an editor saved have each a place of their own in one file. A step's copies and prefabs do not.
    bool hasAddedNode(std::span<const ui::FilePosition> siblings) const {
        if (Path(scene_.description.file).extension() == savedKind_) return false;
        std::set<std::pair<int, int>> places;
        return std::ranges::any_of(siblings, [&](const ui::FilePosition& place) {
            return isInState(place) || place.location().file != siblings[0].location().file ||
                   !places.emplace(place.position.line, place.position.column).second;
        });
    }

    /// A script that extends a class is there to set that class's values, as a localised label sets its text.
    bool isSubclass(const ProposalPart& part, const ui::Origin& owner) const {
        const auto isOwner = [&](const ui::Component& component) {
            const auto* script = std::get_if<ui::Script>(&component);
            return script != nullptr && script->isReadAsClass &&
                   script->origin.object.position == owner.object.position;
        };
        return std::ranges::any_of(part.nodes, [&](NodeId id) {
            const ui::Node* node = documentNodeOf(scene_, id);
            return node != nullptr && std::ranges::any_of(node->components, isOwner);
        });
    }

    bool ordersChildren(NodeId id) const {
        const ui::Node* node = documentNodeOf(scene_, id);
        return node != nullptr && node->isOrderedByScript;
    }

    const LoadedScene& scene_;
    Path savedKind_;
};

}  // namespace

std::vector<Proposal> withScriptedPartsApart(std::vector<Proposal> proposals, const LoadedScene& scene) {
    if (!scene.document) return proposals;
    const ScriptFinder script(scene);
    std::vector<Proposal> apart;
    for (Proposal& whole : proposals) {
        for (ProposalPart& part : whole.parts) {
            part.isScripted = script.decides(part);
            if (part.isScripted) part.edit.reset();
        }
        if (std::ranges::any_of(whole.parts, &ProposalPart::isScripted)) {
            Proposal forEditor = whole;
            std::erase_if(forEditor.parts, [](const ProposalPart& part) { return part.isScripted; });
            // Sorting orders work only together.
            if (!forEditor.parts.empty() && whole.changes.sortingOrders.empty())
                apart.emplace_back(std::move(forEditor)).gatherParts(scene);
            whole.gatherParts(scene);
        }
        apart.push_back(std::move(whole));
    }
    return apart;
}

}  // namespace quadshot
