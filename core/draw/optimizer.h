#pragma once

#include "core/draw/plan.h"

namespace quadshot {

/// The plan without the commands that cannot change a pixel, and without the clips that then hold nothing.
/// Neighbouring runs in one state are joined.
Plan dropInvisible(const Plan& plan);

/// dropInvisible(), and each command moved to the furthest batch of its material that it can reach without
/// passing anything that it overlaps. Every pixel sees the same commands in the same order, so the picture is the same.
/// Fixed runs stay whole and in place. Where passes or merge keys may be in use, give it a Plan::of() a batched list.
Plan optimize(const Plan& plan);

}  // namespace quadshot
