#pragma once

#include "core/import/importer.h"

namespace quadshot {

/// Reads a document in the scene format. Its paths are relative to `context.file`, and `size` overrides its own.
/// It goes on after an error, and throws all that it found as one InputError.
ImportedScene readScene(const Json& document, ParseContext& context, AssetStore& store, std::optional<Size> size = {},
                        const FontFamilies& fonts = {});

}  // namespace quadshot
