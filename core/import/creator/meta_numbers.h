#pragma once

#include <string>

#include "core/base/json.h"

namespace quadshot::creator {

/// Tools that write .meta files may put numbers in quotes. This makes numbers of those that measure something.
/// Throws an InputError if one of them is other text.
Json withNumbersUnquoted(Json meta, const std::string& file);

}  // namespace quadshot::creator
