#pragma once

#include <set>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/proposal.h"
#include "core/fix/screens.h"

namespace quadshot {

/// Says which edits the user lets `fix` make. The flags win over a scene's quadshot.json.
class FixPermissions {
public:
    FixPermissions(FixKinds flags, const ProjectScreens& screens, Loader& loader);

    /// Tells whether edits of the kind that no script can notice may be made.
    bool allows(ProposalKind kind, const Config& config) const;
    /// Tells whether the other edits of the kind may be made too.
    bool isAskedFor(ProposalKind kind, const Config& config) const;
    bool allows(const Proposal& proposal, const Config& config) const {
        return proposal.isUnnoticeable ? allows(proposal.kind, config) : isAskedFor(proposal.kind, config);
    }

    /// Tells whether the part would change a node that "keep" names, in this screen or in another that shares its file.
    bool touchesKeptNode(const ProposalPart& part, const LoadedScene& scene, const std::set<NodeId>& kept) const;

private:
    bool isKept(NodeId id, const ui::Document& document, const std::set<NodeId>& kept) const;

    FixKinds flags_;
    /// Each is an asset's uuid and a file id.
    std::set<std::pair<std::string, std::string>> keptIdentities_;
};

/// Gives the nodes of the scene's document that "keep" names, and all below them.
std::set<NodeId> findKeptNodes(const LoadedScene& scene, const Config& config);

}  // namespace quadshot
