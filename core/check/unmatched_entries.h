#pragma once

#include "core/check/suite.h"

namespace quadshot {

/// A warning for each pattern of a "match" that fits no scene. A scene that this run leaves out counts too.
std::vector<Diagnostic> findUnmatchedEntries(const Suite& suite, Loader& loader, bool strict);

}  // namespace quadshot
