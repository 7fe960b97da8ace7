#pragma once

#include <functional>

#include "core/base/diagnostics.h"
#include "core/draw/engines/engine_profile.h"
#include "core/scene/geometry.h"
#include "core/scene/shader_props.h"

namespace quadshot {

class TextTextures;

/// A node type needs this in order to make its geometry.
struct GeometryContext {
    const EngineProfile& engine;
    MaterialTable& materials;
    TextTextures& textTextures;
    /// Below a Sprite3D, this is not Ignore.
    Depth depth = Depth::Ignore;
    /// This reports at the node being made. An InputError that has no location is reported there too.
    std::function<void(Warning, const std::string&)> warn{};

    GeometryPart part(CommandKind kind, const Texture* texture, const Program* program, Blend blend) const {
        return {kind, {texture, program, blend, depth}};
    }
    /// Makes a part that is tinted as the engine tints a sprite. Without a blend it takes the texture's default.
    GeometryPart texturedPart(CommandKind kind, const Texture& texture, std::optional<Blend> blend = {},
                              const ShaderProps& shader = {}) const {
        GeometryPart made =
            part(kind, &texture, shader.isDefault() ? materials.sprite : materials.intern(shader.program(engine)),
                 blend.value_or(normalBlend(texture.premultiplied)));
        if (engine.premultipliesImages
                ? texture.premultiplied
                : engine.sourceOnePremultiplies && made.material.blend.source == BlendFactor::One)
            made.tint = tints::premultiplied;
        made.material.isPrivateForUniforms = shader.isOwn;
        made.material.isPrivate =
            shader.isOwn || (engine.copiesMaterialToBlend && !shader.material && made.material.blend != straightAlpha);
        if (engine.mergesByBlendSum) {
            // Creator 2's Pass.getHash adds the factors. A batch is then drawn with its first node's.
            const Blend& factors = made.material.blend;
            made.material.mergeKey =
                1U + static_cast<MergeKey>(factors.source) + static_cast<MergeKey>(factors.destination);
        }
        shader.applyEffect(made, materials);
        return made;
    }
};

}  // namespace quadshot
