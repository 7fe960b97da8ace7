#pragma once

#include "core/base/fields.h"
#include "core/scene/node_write_context.h"
#include "core/scene/packed_page.h"
#include "core/scene/scene_assets.h"

namespace quadshot {

/// Reads "atlasPage", which an image, a packed page and a label can have.
std::optional<int> readAtlasPage(Fields& fields);
/// Gives null if there is no "compression".
const TextureCompression* readCompression(Fields& fields);

/// Reads an item of "packedPages".
PackedPage readPackedPage(const Value& value, SceneAssets& assets);
JsonBuilder writePackedPage(const PackedPage& page, const NodeWriteContext::Scene& scene);

}  // namespace quadshot
