#pragma once

#include <memory>

#include "core/base/fields.h"
#include "core/scene/node_write_context.h"
#include "core/scene/scene_assets.h"

namespace quadshot {

class Effect;

/// The value of "effect".
std::shared_ptr<const Effect> readEffectKeys(const Value& value, SceneAssets& assets);
JsonBuilder writeEffectKeys(const Effect& effect, const NodeWriteContext::Scene& scene);

}  // namespace quadshot
