#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>

#include "core/draw/blend.h"
#include "core/draw/program.h"
#include "core/draw/texture.h"

namespace quadshot {

/// Either kind of depth test also culls back faces, unless the render state says otherwise.
enum class Depth : std::uint8_t { Ignore, Test, TestAndWrite };

/// A new value passes if it compares with the stored one in this way. The bits stand for less, equal and greater.
enum class Comparison : std::uint8_t { Never, Less, Equal, LessEqual, Greater, NotEqual, GreaterEqual, Always };

/// This is a pass's own use of the depth buffer. Unlike `Depth`, it changes neither the order of drawing nor the
/// culling.
struct DepthTest {
    Comparison passes = Comparison::Always;
    bool writes = false;

    bool isOn() const { return passes != Comparison::Always || writes; }
    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const DepthTest&) const = default;
};

/// This is a pass's own use of the stencil buffer, which takes the place of a clip's test. It holds for both faces.
struct StencilTest {
    enum class Operation : std::uint8_t { Zero, Keep, Replace, Increment, Decrement, Invert, WrapUp, WrapDown };

    Comparison passes = Comparison::Always;
    std::uint8_t reference = 0;
    std::uint8_t readMask = 0xFF;
    std::uint8_t writeMask = 0xFF;
    Operation onFail = Operation::Keep;
    Operation onDepthFail = Operation::Keep;
    Operation onPass = Operation::Keep;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const StencilTest&) const = default;
};

/// A pass of an effect can set these besides its blend factors. Only a program that is an effect's may differ from the
/// defaults in more than `cull`.
struct RasterState {
    enum class Equation : std::uint8_t { Add, Subtract, ReverseSubtract, Min, Max };
    enum class Cull : std::uint8_t { None, Front, Back };
    static constexpr std::uint8_t allChannels = 0xF;

    Equation equation = Equation::Add;
    Equation alphaEquation = Equation::Add;
    /// This is absent if alpha is blended as the colour is.
    std::optional<Blend> alphaBlend{};
    Cull cull = Cull::None;
    /// These channels are written. Bit 0 is red, and bit 3 is alpha.
    std::uint8_t colorMask = allChannels;
    DepthTest depth{};
    std::optional<StencilTest> stencil{};

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const RasterState&) const = default;
};

/// These are textures for a user's shader, by the name of the sampler. A sampler that is not here reads the material's
/// own.
using Samplers = std::map<std::string, const Texture*>;

/// This is an engine's own identity for a material, such as Creator 2's hash or Creator 3's object.
using MergeKey = std::uint32_t;
constexpr MergeKey noMergeKey = 0;

/// A material says how a command is drawn, and what it must share with another to be drawn together with it.
struct Material {
    const Texture* texture = nullptr;
    const Program* program = nullptr;
    Blend blend{};
    Depth depth = Depth::Ignore;
    /// A material that has uniforms and no merge key batches with nothing, not even itself.
    const Uniforms* uniforms = nullptr;
    const Samplers* samplers = nullptr;
    /// The whole batch is drawn again with this, in a draw call of its own.
    const Material* nextPass = nullptr;
    /// If this is set, it is compared in place of blend, uniforms, samplers and passes, and a batch is drawn with its
    /// first command's material. Texture, program and depth are always compared.
    MergeKey mergeKey = noMergeKey;
    /// Each node that has it has a copy of its own.
    bool isPrivate = false;
    /// It is private so that its uniforms can be set, and not for its blend factors.
    bool isPrivateForUniforms = false;
    /// It is not compared, so a material that sets it needs a merge key.
    RasterState raster{};

    /// Tells whether two commands that both have it can be one draw call.
    bool mergesWithItself() const { return !isPrivate && (uniforms == nullptr || mergeKey != noMergeKey); }

    RasterState::Cull culledFace() const {
        const bool cullsForDepth = raster.cull == RasterState::Cull::None && depth != Depth::Ignore;
        return cullsForDepth ? RasterState::Cull::Back : raster.cull;
    }

    /// Calls `callback` with each texture of this pass.
    template <typename Callback>
    void forEachTexture(Callback callback) const {
        if (texture != nullptr) callback(*texture);
        if (samplers == nullptr) return;
        for (const auto& [name, sampled] : *samplers) callback(*sampled);
    }

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the 0 inside a defaulted <=> for a pointer
    auto operator<=>(const Material&) const = default;
};

/// Keeps one copy of each material and of its parts, so that equal ones have one address.
class MaterialTable {
public:
    const Material* intern(const Material& material) { return &*materials_.insert(material).first; }
    const Uniforms* intern(const Uniforms& uniforms) { return &*uniforms_.insert(uniforms).first; }
    const Samplers* intern(const Samplers& samplers) { return &*samplers_.insert(samplers).first; }
    const Program* intern(const Program& program) {
        const ProgramKey key{program.name, program.kind(), program.vertexStage(), program.vertex.bytes,
                             program.fragment.bytes};
        Program& kept = programs_.try_emplace(key, program).first->second;
        kept.compile();
        return &kept;
    }

    /// Gives one key for all materials that are equal. It is above any that is made of blend factors.
    MergeKey mergeKeyOf(const Material& material) {
        constexpr MergeKey first = 1U << 16U;
        return mergeKeys_.try_emplace(material, first + static_cast<MergeKey>(mergeKeys_.size())).first->second;
    }

private:
    using ProgramKey = std::tuple<std::string, ProgramKind, VertexStage, std::string, std::string>;

    std::map<ProgramKey, Program> programs_;
    std::set<Uniforms> uniforms_;
    std::set<Samplers> samplers_;
    std::set<Material> materials_;
    std::map<Material, MergeKey> mergeKeys_;

public:
    const Program* const sprite = intern(Program::sprite());
    const Program* const color = intern(Program::color());
    const Program* const drawNode = intern(Program::drawNode());
};

}  // namespace quadshot
