#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "core/base/color.h"
#include "core/base/geometry.h"
#include "core/base/invariant.h"
#include "core/draw/material.h"

namespace quadshot {

/// To this folder, a NodeId is only a label that says where a command came from.
using NodeId = std::uint32_t;
constexpr NodeId noNode = std::numeric_limits<NodeId>::max();

constexpr std::uint32_t everyCamera = 0xFFFFFFFFU;

struct Vertex {
    Vec3 position{};
    Color color{};
    Vec2 uv{};
};

/// A quad's vertices are its top left, bottom left, top right and bottom right.
constexpr std::array<std::uint32_t, 6> quadIndices{0, 1, 2, 3, 2, 1};

enum class CommandKind : std::uint8_t {
    /// These are in world space, and are merged with neighbours of the same material.
    Quads,
    Triangles,
    /// The rest are each one draw call. This one is a whole quad buffer.
    Batch,
    /// These are the triangles or lines of a layer, a DrawNode or a stencil reset.
    Primitive,
    Lines,
    Mesh,
};

/// Only some commands have this. It is kept apart, so that a plain Vertex and a plain Command stay small.
struct MeshData {
    /// These point into the command's vertices: three for a triangle, two for a line. With none, the vertices are taken
    /// in order.
    std::span<const std::uint32_t> indices{};
    /// Two-colour tint has one of these for each vertex. With none, they are black.
    std::span<const Color> darkColors{};
};

/// A command is geometry to draw with one material. Its node owns it and keeps it from frame to frame.
struct Command {
    const Material* material = nullptr;
    std::span<const Vertex> vertices;
    /// This takes the vertices to world space. It is null if they are there already.
    const Affine* model = nullptr;
    NodeId node = noNode;
    std::uint32_t cameraMask = everyCamera;
    /// The command adds this to the engine's vertex counter, and takes as much of the index buffer.
    std::uint32_t engineIndexCount = 0;
    /// The command takes this much of the engine's vertex buffer.
    std::uint32_t bufferVertices = 0;
    /// This is the number of the last visit that changed its vertices, its mesh data or its model matrix.
    std::uint32_t changedAt = 0;
    CommandKind kind = CommandKind::Quads;
    /// With a private material, it does not even join the command before it of its own node.
    bool isApart = false;
    /// This says which of the engine's vertex buffers holds the command, if the engine keeps several.
    std::uint16_t buffer = 0;
    /// This is null for most commands. Quads cannot have indices.
    const MeshData* mesh = nullptr;

    std::span<const std::uint32_t> indices() const {
        return mesh != nullptr ? mesh->indices : std::span<const std::uint32_t>();
    }
    std::span<const Color> darkColors() const { return mesh != nullptr ? mesh->darkColors : std::span<const Color>(); }
    bool canMerge() const { return kind == CommandKind::Quads || kind == CommandKind::Triangles; }
    bool isQuads() const { return kind == CommandKind::Quads || kind == CommandKind::Batch; }

    /// Calls `callback(index)` for each corner of each triangle or line.
    template <typename Callback>
    void forEachIndex(Callback callback) const {
        const auto count = static_cast<std::uint32_t>(vertices.size());
        if (!indices().empty()) {
            QUADSHOT_ASSERT(!isQuads() && indices().size() % (kind == CommandKind::Lines ? 2 : 3) == 0);
            for (const std::uint32_t index : indices()) {
                QUADSHOT_ASSERT(index < count);
                callback(index);
            }
            return;
        }
        if (!isQuads()) {
            for (std::uint32_t index = 0; index < count; ++index) callback(index);
            return;
        }
        QUADSHOT_ASSERT(count % 4 == 0);
        for (std::uint32_t first = 0; first < count; first += 4) {
            for (const std::uint32_t corner : quadIndices) callback(first + corner);
        }
    }
};

using Commands = std::span<const Command* const>;

}  // namespace quadshot
