#pragma once

#include "core/import/loader.h"

namespace quadshot {

/// Says where the pages of an auto atlas are an estimate.
void noteAutoAtlases(const LoadedScene& scene);

}  // namespace quadshot
