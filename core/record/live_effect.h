#pragma once

#include <functional>

#include "core/assets/asset_store.h"
#include "core/base/json.h"
#include "core/ui/assets.h"

namespace quadshot::record {

/// Gives what a state calls a live texture. It gives null for one that is `saved`, or that cannot be named.
using NameTexture = std::function<Json(const Json& facts, const ui::ImageAsset* saved)>;

/// Adds the "technique" and the "passes" of a Creator 3 material to `written`. It leaves out all that the material's
/// file says too, so that a later edit of that file shows in the recording.
void addEffectChanges(const Json& facts, const ui::EffectUse& saved, const NameTexture& nameTexture, AssetStore& store,
                      Json& written);

}  // namespace quadshot::record
