#pragma once

#include <string>
#include <vector>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Gives the path of each inactive node that would draw something if it and its ancestors were made active. Of those
/// that are alike in the rows of a long list, it gives only the first ones and the last.
std::vector<std::string> findHiddenSubtrees(const Document& document);

}  // namespace quadshot::ui
