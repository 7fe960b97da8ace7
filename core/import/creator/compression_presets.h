#pragma once

#include "core/base/json.h"
#include "core/image/texture_compression.h"

namespace quadshot::creator {

/// Reads the compression from the .meta of an image or an auto atlas, of Creator 2 or 3, and the project's
/// builder.json. The player's device is taken to be an Android phone, which has ASTC and ETC, unless the settings suit
/// only an iPhone.
CompressionByPlatform compressionOf(const Json& meta, const Json& buildSettings);

}  // namespace quadshot::creator
