#pragma once

#include <optional>
#include <set>
#include <vector>

#include "core/analysis/trials.h"
#include "core/fix/fix_report.h"
#include "core/fix/permissions.h"
#include "core/fix/verifier.h"

namespace quadshot {

/// Words a step for the summary, with every place that it changes.
FixEdit describeEdit(Proposal step, const LoadedScene& scene, const Case& which);

/// Looks for the next edits in one screen, as it opens from the edits that were kept so far.
class ScreenSearch {
public:
    struct Found {
        VerifiedEdits verified;
        std::vector<FixEdit> edits;
    };

    /// `scene` was opened from `files`, and is at the frame to improve.
    ScreenSearch(const Case& which, const LoadedScene& scene, const SceneFiles& files,
                 const FixPermissions& permissions, EditVerifier& verifier);

    /// It tries the best combination whole, and takes it apart only if some screen refuses it.
    std::optional<Found> run();
    /// Tells whether run() left an edit out because of what the verifier saw.
    bool wasRefused() const { return wasRefused_; }
    /// Says what each kind that was not asked for would save in this screen. Nothing is verified.
    std::vector<FixOffer> findOffers();

private:
    /// Takes from the proposal what may not be done.
    void restrict(Proposal& proposal);
    void keepHarmlessParts(Proposal& proposal);
    void bisect(std::span<const ProposalPart> parts, Proposal& proposal, int& triesLeft);
    std::vector<Proposal> restrictedPool();
    Advice combine(std::span<const Proposal> pool);
    std::optional<Found> verified(Advice candidate);
    std::optional<VerifiedEdits> verify(std::span<const Proposal> steps);

    const Case& which_;
    const FixPermissions& permissions_;
    EditVerifier& verifier_;
    Trials trials_;
    std::vector<Proposal> proposals_;
    std::set<NodeId> keptNodes_;
    std::set<NodeId> seen_;
    /// It counts as asked for while its offer is worked out.
    std::optional<ProposalKind> offered_;
    bool vetsParts_ = false;
    bool wasRefused_ = false;
};

}  // namespace quadshot
