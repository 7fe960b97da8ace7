#include "core/fix/permissions.h"

#include <algorithm>

#include "core/ui/graft.h"
#include "core/ui/node_pattern.h"

namespace quadshot {
namespace {

bool namesKind(const std::vector<std::string>& names, ProposalKind kind) {
    return std::ranges::count(names, nameOf(kind)) > 0;
}

}  // namespace

std::set<NodeId> findKeptNodes(const LoadedScene& scene, const Config& config) {
    std::set<NodeId> kept;
    if (!scene.document) return kept;
    for (const std::string& path : config.fix.keptNodes) {
        double visited = 0;
        for (const NodeId root : ui::NodePattern(path).find(*scene.document, ui::Document::top, visited)) {
            for (const NodeId id : ui::subtreeOf(*scene.document, root)) kept.insert(id);
        }
    }
    return kept;
}

FixPermissions::FixPermissions(FixKinds flags, const ProjectScreens& screens, Loader& loader)
    : flags_(std::move(flags)) {
    for (const Screen& screen : screens.all()) {
        const Case& which = screen.which;
        if (which.error || screen.isPanel || which.config->fix.keptNodes.empty()) continue;
        Diagnostics discarded;
        const LoadedScene scene = loader.load(which.file, which.flags, discarded);
        for (const NodeId id : findKeptNodes(scene, *which.config)) {
            const ui::NodeIdentity& identity = (*scene.document)[id].identity;
            if (identity.asset && !identity.fileId.empty()) keptIdentities_.emplace(*identity.asset, identity.fileId);
        }
    }
}

bool FixPermissions::allows(ProposalKind kind, const Config& config) const {
    if (namesKind(flags_.skip, kind)) return false;
    if (!flags_.only.empty()) return namesKind(flags_.only, kind);
    return namesKind(flags_.with, kind) || !namesKind(config.fix.kinds.skip, kind);
}

bool FixPermissions::isAskedFor(ProposalKind kind, const Config& config) const {
    // For a kind that a plain `fix` never makes, --only can mean nothing else.
    const bool hasSafeForm = kind == ProposalKind::Label || kind == ProposalKind::Layer ||
                             kind == ProposalKind::Packable || kind == ProposalKind::Atlas;
    return allows(kind, config) && (namesKind(flags_.with, kind) || namesKind(config.fix.kinds.with, kind) ||
                                    (!hasSafeForm && namesKind(flags_.only, kind)));
}

bool FixPermissions::isKept(NodeId id, const ui::Document& document, const std::set<NodeId>& kept) const {
    const ui::NodeIdentity& identity = document[id].identity;
    return kept.contains(id) || (identity.asset && keptIdentities_.contains({*identity.asset, identity.fileId}));
}

bool FixPermissions::touchesKeptNode(const ProposalPart& part, const LoadedScene& scene,
                                     const std::set<NodeId>& kept) const {
    if (kept.empty() && keptIdentities_.empty()) return false;
    const ui::Document& document = *scene.document;
    const auto isKeptHere = [&](NodeId id) { return isKept(id, document, kept); };
    return std::ranges::any_of(part.nodes, [&](NodeId built) {
        const NodeId id = scene.director.stage().tree[built].description->documentNode;
        if (id == noNode) return false;
        return isKeptHere(id) ||
               (!part.changes.childOrders.empty() && std::ranges::any_of(document[id].children, isKeptHere));
    });
}

}  // namespace quadshot
