#pragma once

#include "core/ui/document.h"

namespace quadshot::ui {

/// The path of each inactive node that would draw something if it and its ancestors were made active.
std::vector<std::string> findHiddenSubtrees(const Document& document);

}  // namespace quadshot::ui
