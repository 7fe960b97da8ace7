#pragma once

#include <string_view>

namespace quadshot::creator {

/// Tells whether the asset comes with the editor, so that no project holds its file.
bool isBuiltinUuid(std::string_view uuid);

}  // namespace quadshot::creator
