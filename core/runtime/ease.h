#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/easing.h"
#include "core/base/fields.h"

namespace quadshot {

std::vector<std::string> easeNames();

/// Reads an action's "ease" and "rate".
std::optional<Ease> readEase(Fields& fields);

}  // namespace quadshot
