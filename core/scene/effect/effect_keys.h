#pragma once

#include <memory>

#include "core/base/fields.h"
#include "core/scene/effect/effect_file.h"
#include "core/scene/node_write_context.h"
#include "core/scene/scene_assets.h"

namespace quadshot {

class Effect;

/// Gives a macro's value as the shader gets it, or nothing if it is not a flag, a number or one word.
std::optional<std::string> defineOf(const Json& value);
Defines readDefines(const Value& value);
Uniforms readWholeUniforms(const Value& value);

/// Reads the value of "effect".
std::shared_ptr<const Effect> readEffectKeys(const Value& value, SceneAssets& assets);
JsonBuilder writeEffectKeys(const Effect& effect, const NodeWriteContext::Scene& scene);

}  // namespace quadshot
