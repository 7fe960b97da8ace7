#pragma once

#include <functional>
#include <span>

#include "core/analysis/trials.h"

namespace quadshot {

/// Whether a change is worth making unasked. A wide one must save a tenth of a count that is above ten.
bool isWorthwhile(Proposal::Reach reach, std::size_t drawCallsWithout, std::size_t drawCallsWith);

/// The best that the files can be edited to: of `pool`, and of changes to the order that pass `keepsPicture`.
/// It starts from all of them, as some save nothing until several others are made. It has no steps if nothing helps.
Advice combineEdits(Trials& trials, std::span<const Proposal> pool,
                    const std::function<bool(const Advice&)>& keepsPicture);

}  // namespace quadshot
