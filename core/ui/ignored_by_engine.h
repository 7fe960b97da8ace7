#pragma once

#include <vector>

#include "core/ui/document.h"

namespace quadshot::ui {

bool hasCacheMode(const EngineFeatures& features, CreatorLabelProps::Cache mode);

/// Gives what the node's components ask for, and the project's engine cannot do.
std::vector<Problem> findIgnoredByEngine(const Node& node, const EngineFeatures& features);

}  // namespace quadshot::ui
