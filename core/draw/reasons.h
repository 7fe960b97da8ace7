#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace quadshot {

/// Why a draw call could not join the one before.
enum class Reason : std::uint8_t {
    Texture,
    Blend,
    Shader,
    Uniforms,
    CullingMask,
    Unbatchable,
    BufferFull,
    Interrupted,
    Queue,
    Clip,
    Scissor,
    Target,
    Camera,
    BatchingOff,
    OwnMaterial,
    Layer,
    VertexBuffer,
    RenderRoot,
};

/// The keys of `breaks` in the statistics, in the enum's order.
constexpr std::array<std::string_view, 18> reasonNames{
    "texture",    "blend",       "shader",      "uniforms", "cullingMask",  "unbatchable",
    "bufferFull", "interrupted", "queue",       "clip",     "scissor",      "target",
    "camera",     "batchingOff", "ownMaterial", "layer",    "vertexBuffer", "renderRoot"};

constexpr std::string_view nameOf(Reason reason) {
    return reasonNames[static_cast<std::size_t>(reason)];
}

class Reasons {
public:
    void add(Reason reason, bool applies = true) {
        bits_ |= static_cast<unsigned>(applies) << static_cast<unsigned>(reason);
    }
    void add(Reasons more) { bits_ |= more.bits_; }
    bool has(Reason reason) const { return (bits_ >> static_cast<unsigned>(reason) & 1U) != 0; }
    bool any() const { return bits_ != 0; }

    template <typename Callback>
    void forEach(Callback callback) const {
        for (std::size_t i = 0; i < reasonNames.size(); ++i) {
            if (has(static_cast<Reason>(i))) callback(static_cast<Reason>(i));
        }
    }

    bool operator==(const Reasons&) const = default;

private:
    unsigned bits_ = 0;
};

}  // namespace quadshot
