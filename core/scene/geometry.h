#pragma once

#include <functional>
#include <vector>

#include "core/draw/command.h"

namespace quadshot {

/// Gives vertex number `index` its colour, from the one that it was made with and its node's shown colour.
using Tint = std::function<Color(Color base, std::size_t index, Color shown)>;

namespace tints {

Color straight(Color base, std::size_t index, Color shown);
Color premultiplied(Color base, std::size_t index, Color shown);
Color opacityOnly(Color base, std::size_t index, Color shown);
Color none(Color base, std::size_t index, Color shown);

}  // namespace tints

/// This is the geometry of one command, in its node's space. Texture coordinates are in texels until the geometry is
/// bound.
struct GeometryPart {
    CommandKind kind = CommandKind::Quads;
    Material material{};
    Tint tint = tints::straight;
    std::vector<Vertex> vertices{};
    /// These are set where the engine's own geometry has other counts than ours.
    std::optional<std::uint32_t> engineIndexCount{};
    std::optional<std::uint32_t> bufferVertices{};
    /// This is a shadow's offset, in the space of the node's parent.
    Vec2 parentShift{};
    /// It is tinted by the colour that cascades to its node, and by the node's opacity.
    bool ignoresOwnColor = false;
    /// The part may draw from the dynamic atlas, if its texture may go there.
    bool packable = true;
    /// Its effect counts on the coordinates that it has in its own image.
    bool needsOwnTexture = false;
    /// These are the texels of the sprite frame that the part shows, by which it is found on a packed page.
    std::optional<Rect> spriteFrame{};
    /// Binding sets this.
    const Material* boundMaterial = nullptr;

    /// `box` has y up, and `texels` y down.
    void addQuad(const Rect& box, const Rect& texels, Color color = white);
    /// Gives a command with all but its vertices. The part must be bound.
    Command command(NodeId node, std::uint32_t cameraMask) const;
};

/// This is what a node type draws. It is made once, and shared by all the copies of a node.
struct Geometry {
    std::vector<GeometryPart> parts{};
    Vec2 contentSize{};
    /// If this is set, Cocos2d-x leaves the node out when its content box is off the frame.
    bool cullable = false;
    bool isBound = false;

    std::size_t vertexCount() const;
    /// Counts the vertices as the engine has them in its buffer.
    std::size_t bufferVertexCount() const;
};

}  // namespace quadshot
