#pragma once

#include <optional>
#include <string_view>

#include "core/assets/asset_store.h"

namespace quadshot {

/// A file that `owner` names, relative to itself, and can do without. Nothing if there is no such file.
/// Throws if the name leads outside the root, whether or not the file exists.
std::optional<Path> findBeside(const Path& owner, std::string_view name, const AssetStore& store,
                               const SourceLocation& namedAt);

}  // namespace quadshot
