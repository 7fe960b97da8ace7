#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/draw/material.h"
#include "core/scene/effect/effect_shader.h"

namespace quadshot {

/// What a material gives one pass of its effect. Names that the pass does not have are ignored.
struct PassValues {
    Defines defines{};
    Uniforms numbers{};
    Samplers images{};
};

/// One technique of a Creator 2 effect, with a material's values.
class Effect {
public:
    /// In place of a file's name.
    static constexpr std::string_view builtinSprite = "builtin:sprite";

    /// The shaders are those in the file's .meta if it has them. Throws an InputError if the file cannot be used.
    Effect(Path file, std::size_t technique, std::vector<PassValues> values, AssetStore& store);

    const Path& file() const { return file_; }
    std::size_t technique() const { return technique_; }
    const std::vector<PassValues>& values() const { return values_; }

    /// Makes `material` the first pass, with the rest after it. A blend other than the default replaces theirs.
    /// False if no pass is drawn.
    bool applyTo(Material& material, MaterialTable& table) const;

    /// Warns of each pass whose shaders do not compile.
    void warnOfFaults(Diagnostics& diagnostics) const;

private:
    struct Pass {
        Program program;
        Uniforms uniforms;
        Samplers samplers;
        Blend blend;
        RasterState raster;
    };

    Path file_;
    std::size_t technique_;
    std::vector<PassValues> values_;
    std::vector<Pass> passes_;
};

}  // namespace quadshot
