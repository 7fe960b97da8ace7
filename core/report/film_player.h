#pragma once

#include "core/check/results.h"
#include "core/report/html.h"

namespace quadshot {

/// Shows both versions side by side. Only its script can play it, so it is hidden without scripts.
Html writeFilmPlayer(const Film& film);

}  // namespace quadshot
