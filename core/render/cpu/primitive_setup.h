#pragma once

#include "core/render/cpu/custom_program.h"
#include "core/render/cpu/interpolation.h"
#include "core/render/cpu/polygon.h"

namespace quadshot::cpu {

/// Turns the commands of one draw into primitives: the vertex stage, clipping, culling, and the choice of shading.
class PrimitiveSetup {
public:
    /// The draw's state is the last of the list's. If it has a user's shader, `custom` is using that program.
    /// For `topRow`, see Varyings.
    PrimitiveSetup(DisplayList& list, CustomPrograms& custom, const Mat4& toClipSpace, VertexStage stage,
                   const PixelBox& viewport, const PixelBox& open, int topRow);

    void add(const Command& command);

private:
    Vec4 clipPositionOf(const Vertex& vertex) const;
    ClipVertex shadeVertex(const Command& command, std::uint32_t index) const;
    WindowVertex toWindow(const Vec4& position, const ClipVertex* source) const;
    Vec4 colorOf(const Vertex& vertex) const;

    /// Returns false if the quad has to be drawn as two triangles.
    bool addWholeQuad(std::span<const Vertex, 4> vertices);
    void addTriangle(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c);
    void addVisibleTriangle(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c);
    void addLine(ClipVertex from, ClipVertex to);
    /// Adds a polygon that takes its values from a triangle.
    void addPolygon(std::span<const SnappedPoint> corners, const PixelBox& open,
                    const std::array<WindowVertex, 3>& triangle);

    /// The primitive must have one colour and no perspective. Returns false if it still needs Shading::General.
    bool chooseFastShading(Primitive& primitive, std::span<const MappedPoint> points) const;

    DisplayList& list_;
    CustomPrograms& custom_;
    FillState state_;
    std::uint32_t stateIndex_;
    Mat4 toClipSpace_;
    VertexStage stage_;
    Vec3 viewportScale_;
    Vec3 viewportCentre_;
    /// This is the target, cut to the scissor. Only lines can pass the viewport.
    PixelBox open_;
    PixelBox openInViewport_;
    int topRow_;
    /// These two are about the triangle or the line that is being added.
    FlatInputs flat_;
    ClippedVaryings clipped_;
};

}  // namespace quadshot::cpu
