#pragma once

#include "core/analysis/proposals.h"
#include "core/render/backend.h"

namespace quadshot {

/// One change, or several that are worth more together, with the count that the batcher gave once they were made.
struct Advice {
    std::vector<Proposal> steps;
    std::size_t drawCalls = 0;
    std::size_t saving = 0;
    /// How the picture could change; none if it cannot.
    std::vector<std::string> risks{};
    /// Set by verification.
    std::optional<ImageDifference> difference{};

    Json toJson(const NodePaths& paths) const;
};

/// For the scene's current frame, with the largest saving first.
std::vector<Advice> advise(const LoadedScene& scene);

/// Paints the frame with and without each piece of advice, and notes the difference.
void verifyAdvice(const LoadedScene& scene, std::vector<Advice>& advice, Backend& backend);

/// What the current frame would cost under another kind of batching.
std::size_t drawCallsUnder(const LoadedScene& scene, Batching batching);

}  // namespace quadshot
