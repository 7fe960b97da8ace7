#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "core/assets/asset_store.h"
#include "core/draw/material.h"
#include "core/scene/effect/effect_file.h"

namespace quadshot {

/// A material gives these values to one pass of its effect. Names that the pass does not have are ignored.
struct PassValues {
    Defines defines{};
    Uniforms numbers{};
    Samplers images{};
    PassState state{};
    /// These are whole uniforms, as the shader reads them. They are set over what the properties give.
    Uniforms uniforms{};
};

/// This is one technique of a Creator effect, with a material's values.
class Effect {
public:
    /// These stand in place of a file's name. Creator 2 has only the first.
    static constexpr std::string_view builtinSprite = "builtin:sprite";
    static constexpr std::string_view builtinSpine = "builtin:spine";
    static constexpr std::string_view builtinGraphics = "builtin:graphics";
    static bool isBuiltin(const Path& file) {
        return file == builtinSprite || file == builtinSpine || file == builtinGraphics;
    }

    /// Creator 2's shaders are those in the file's .meta if it has them. Throws an InputError if the file cannot be
    /// used.
    Effect(Path file, ShaderDialect dialect, std::size_t technique, std::vector<PassValues> values, AssetStore& store);

    const Path& file() const { return file_; }
    ShaderDialect dialect() const { return dialect_; }
    std::size_t technique() const { return technique_; }
    const std::vector<PassValues>& values() const { return values_; }
    /// Tells whether the effect draws something else once the node's image is packed into an atlas.
    bool needsOwnTexture() const;

    /// Gives what the shader reads in that pass, or null if the pass is not drawn.
    const Uniforms* uniformsIn(std::size_t pass) const;
    /// Sets one number of a uniform or of a property, as a clip does.
    void setNumber(std::size_t pass, const std::string& name, std::size_t index, float number);

    /// The node that is drawn adds this to the effect.
    struct User {
        /// In Creator 3, a material batches only with itself, so it names the program.
        std::optional<std::string> material{};
        /// Its blend factors replace those of each pass that blends. In Creator 2, any but the default do anyway.
        bool setsBlendFactors = false;
    };

    /// Makes `material` the first pass, with the rest after it. It returns false if no pass is drawn.
    bool applyTo(Material& material, const User& user, MaterialTable& table) const;

    /// Warns of each pass whose shaders do not compile.
    void warnOfFaults(Diagnostics& diagnostics) const;

private:
    struct Pass {
        /// This is the pass's place in the technique, which may have passes that are not drawn.
        std::size_t index;
        std::shared_ptr<const Program> program;
        Uniforms uniforms;
        Samplers samplers;
        DrawState state;
        bool needsOwnTexture;
    };

    DrawState stateFor(const Pass& pass, Blend blend, const User& user) const;

    Path file_;
    ShaderDialect dialect_;
    std::size_t technique_;
    std::vector<PassValues> values_;
    std::shared_ptr<const EffectFile> source_;
    std::vector<Pass> passes_;
};

}  // namespace quadshot
