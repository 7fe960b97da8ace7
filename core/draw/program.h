#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "core/base/source.h"
#include "core/shader/compiled_program.h"
#include "core/shader/engine_uniforms.h"

namespace quadshot {

/// The kind says what a program's fragment stage gives. Each back end has its own code for every kind but Custom.
enum class ProgramKind : std::uint8_t {
    /// It gives the texel times the vertex colour.
    Sprite,
    /// It gives the same, with the colour turned to luminance.
    Grey,
    /// It gives the texel's luminance times the vertex colour.
    TintedGrey,
    /// It gives the vertex colour alone.
    Color,
    /// It gives the vertex colour, inside the unit circle of the texture coordinates.
    Shapes,
    /// It gives the vertex colour times its alpha. It fades out over the last pixel before the first texture coordinate
    /// is 1 or -1.
    Graphics,
    /// This is Spine's tint. It adds (1 - texel) times the vertex's dark colour to the colour that Sprite gives.
    TwoColor,
    /// It gives the same with the texel's alpha in place of 1.
    TwoColorPremultiplied,
    /// It gives one level in every channel.
    OverdrawView,
    /// It gives the uniform `tint`, shaded by what Sprite would give, or by what Color would if the uniform `textured`
    /// is 0.
    BatchesView,
    /// This is a user's fragment shader.
    Custom,
};

/// This says what a program's vertex stage passes on. The built-in ones apply the draw's matrix to the position.
enum class VertexStage : std::uint8_t {
    /// It passes on the colour and the texture coordinates.
    Plain,
    /// It passes on the same, with the colour multiplied by its alpha.
    Premultiplying,
    /// It passes on what Plain does, and the dark colour.
    TwoColor,
    /// This is a user's vertex shader.
    Custom,
};

/// This is a built-in program, of which a user's shader may replace either stage or both. Two programs batch only if
/// they have the same name and the same stages.
struct Program {
    /// Reports show this name.
    std::string name;
    ProgramKind builtInKind = ProgramKind::Sprite;
    VertexStage builtInVertexStage = VertexStage::Plain;
    /// These are a user's shaders, in the `dialect`. They are empty for a stage that is built in.
    Source vertex{};
    Source fragment{};
    /// Nothing can be assumed about where a user's vertex shader draws, or what their fragment shader writes.
    bool customVertex = false;
    bool customFragment = false;
    ShaderDialect dialect = ShaderDialect::Cocos2dx;
    /// compile() sets it if there is a custom stage, and it then has both stages and no fault. The MaterialTable
    /// compiles each program that it takes in.
    std::shared_ptr<const CompiledProgram> compiled{};
    /// This says why an effect does not compile. `compiled` is then the sprite program, in the dialect of Cocos2d-x.
    std::optional<Diagnostic> fault{};

    /// Both stages are those of a Creator effect, which has its own names for all that they share.
    bool isEffect() const { return dialect != ShaderDialect::Cocos2dx; }
    bool dependsOnTime() const { return compiled && compiled->dependsOnTime(); }
    ProgramKind kind() const { return customFragment ? ProgramKind::Custom : builtInKind; }
    VertexStage vertexStage() const { return customVertex ? VertexStage::Custom : builtInVertexStage; }
    bool hasCustomStage() const { return customVertex || customFragment; }

    /// A shader that does not compile is an InputError, unless it is an effect's.
    void compile();

    /// Gives the same vertex stage, unless it is an effect's, with a built-in fragment stage.
    Program withKind(ProgramKind newKind) const;

    static Program sprite();
    static Program grey();
    static Program color();
    static Program drawNode();
    static Program graphics();
    static Program twoColor();
    static Program twoColorPremultiplied();
};

}  // namespace quadshot
