#pragma once

#include <memory>

#include "core/base/source.h"
#include "core/draw/program.h"

namespace quadshot {

class Effect;
class MaterialTable;
struct EngineProfile;
struct GeometryPart;

/// This says which program a sprite or a label is drawn with.
struct ShaderProps {
    bool grey = false;
    /// These are a user's own stages. They are null for the built-in ones.
    std::shared_ptr<const Source> vertex{};
    std::shared_ptr<const Source> fragment{};
    /// Nodes batch only if this is equal, even if they draw alike.
    std::optional<std::string> material{};
    /// It takes the place of all the rest, but a Creator 3 effect still batches by `material`.
    std::shared_ptr<const Effect> effect{};
    /// The node has a copy of the material, so that a clip can set its uniforms.
    bool isOwn = false;
    /// The node's blend factors replace those of a Creator 3 effect, as a skeleton's do.
    bool setsBlendFactors = false;

    bool isDefault() const { return !grey && !vertex && !fragment && !material && !effect; }
    Program program(const EngineProfile& engine) const;
    /// Gives the part the effect's passes, if there is an effect.
    void applyEffect(GeometryPart& part, MaterialTable& materials) const;
};

}  // namespace quadshot
