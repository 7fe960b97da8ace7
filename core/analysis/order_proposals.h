#pragma once

#include <optional>
#include <vector>

#include "core/analysis/guards.h"
#include "core/analysis/proposal.h"

namespace quadshot {

// These proposals change the order of drawing. What is worth moving depends on what can batch, so each takes a build of
// the scene, which may have other changes in it.

/// Proposes to draw the most expensive lists level by level, and with like parts of all rows together.
std::vector<Proposal> proposeLayering(const LoadedScene& scene, const Director& built, const Guards& guards);

/// Moves siblings next to others that they batch with, but never past one that they could meet in the running game.
std::optional<Proposal> proposeSiblingOrder(const LoadedScene& scene, const Director& built, const Guards& guards);

/// Tells whether `after` draws something over what it lay under in `before`, as far as their boxes tell.
bool swapsOverlapping(const DrawList& before, const DrawList& after);

}  // namespace quadshot
