#include "core/render/cpu/primitive_setup.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/ext/vector_double3.hpp>

namespace quadshot::cpu {
namespace {

Color nearestColorTo(const Vec4& unit) {
    const Vec4 levels = unit * 255.F + 0.5F;
    return {toChannel(levels.r), toChannel(levels.g), toChannel(levels.b), toChannel(levels.a)};
}

bool isSameDistance(float inverseW, float other) {
    return std::abs(inverseW - other) <= inverseW * 0x1p-22F;
}

/// The corners are in order around the quad.
bool isUprightRectangle(const std::array<SnappedPoint, 4>& p) {
    return (p[0].x == p[1].x && p[1].y == p[2].y && p[2].x == p[3].x && p[3].y == p[0].y) ||
           (p[0].y == p[1].y && p[1].x == p[2].x && p[2].y == p[3].y && p[3].x == p[0].x);
}

bool isCulled(RasterState::Cull face, SnappedPoint a, SnappedPoint b, SnappedPoint c) {
    return face != RasterState::Cull::None && (turnOf(a, b, c) > 0) == (face == RasterState::Cull::Front);
}

bool isInsideUnitCircle(const MappedPoint& point) {
    return point.uv.x * point.uv.x + point.uv.y * point.uv.y < 0.99F;
}

}  // namespace

PrimitiveSetup::PrimitiveSetup(DisplayList& list, CustomPrograms& custom, const Mat4& toClipSpace, VertexStage stage,
                               const PixelBox& viewport, const PixelBox& open, int topRow)
    : list_(list),
      custom_(custom),
      state_(list.states.back()),
      stateIndex_(static_cast<std::uint32_t>(list.states.size() - 1)),
      toClipSpace_(toClipSpace),
      stage_(stage),
      viewportScale_(Vec3(viewport.width(), viewport.height(), 1) / 2.F),
      viewportCentre_(Vec3(viewport.x0, viewport.y0, 0) + viewportScale_),
      open_(open),
      openInViewport_(open.intersect(viewport)),
      topRow_(topRow) {}

Vec4 PrimitiveSetup::clipPositionOf(const Vertex& vertex) const {
    // The terms are added from left to right, as Mesa adds them.
    const Vec3& point = vertex.position;
    return toClipSpace_[0] * point.x + toClipSpace_[1] * point.y + toClipSpace_[2] * point.z + toClipSpace_[3];
}

Vec4 PrimitiveSetup::colorOf(const Vertex& vertex) const {
    const Vec4 color = unitColorOf(vertex.color);
    return stage_ == VertexStage::Premultiplying ? Vec4(Vec3(color) * color.a, color.a) : color;
}

ClipVertex PrimitiveSetup::shadeVertex(const Command& command, std::uint32_t index) const {
    if (state_.shader != nullptr) {
        const std::span<const float> outputs = custom_.outputsOf(index);
        return {.position = {outputs[0], outputs[1], outputs[2], outputs[3]},
                .varyings = outputs.subspan(interpreter::firstVaryingOutput)};
    }
    const Vertex& vertex = command.vertices[index];
    const bool hasDarkColor = stage_ == VertexStage::TwoColor && !command.darkColors().empty();
    return {clipPositionOf(vertex), vertex.uv, colorOf(vertex),
            hasDarkColor ? Vec3(unitColorOf(command.darkColors()[index])) : Vec3(0)};
}

WindowVertex PrimitiveSetup::toWindow(const Vec4& position, const ClipVertex* source) const {
    const float inverseW = 1 / position.w;
    const Vec3 device = Vec3(position) * inverseW;
    const float centreFromTop = static_cast<float>(topRow_ + 1) - viewportCentre_.y;
    // Mesa's clipper rounds after each step. Its vertex stage rounds once, as this does by way of doubles.
    if (source != nullptr && source->isFromClipping)
        return {device * viewportScale_ + viewportCentre_, inverseW, source,
                centreFromTop - device.y * viewportScale_.y};
    const glm::dvec3 fromCentre = glm::dvec3(device) * glm::dvec3(viewportScale_);
    return {Vec3(fromCentre + glm::dvec3(viewportCentre_)), inverseW, source,
            static_cast<float>(double{centreFromTop} - fromCentre.y)};
}

void PrimitiveSetup::add(const Command& command) {
    QUADSHOT_ASSERT(command.darkColors().empty() || command.darkColors().size() == command.vertices.size());
    if (state_.shader != nullptr) custom_.shadeVertices(command);
    if (command.isQuads()) {
        QUADSHOT_ASSERT(command.vertices.size() % 4 == 0 && command.indices().empty());
        for (std::uint32_t first = 0; first < command.vertices.size(); first += 4) {
            if (state_.shader == nullptr && addWholeQuad(command.vertices.subspan(first).first<4>())) continue;
            const auto corner = [&](std::size_t i) { return shadeVertex(command, first + quadIndices[i]); };
            addTriangle(corner(0), corner(1), corner(2));
            addTriangle(corner(3), corner(4), corner(5));
        }
        return;
    }
    const bool isLines = command.kind == CommandKind::Lines;
    std::array<ClipVertex, 3> corners;
    std::size_t count = 0;
    command.forEachIndex([&](std::uint32_t index) {
        corners[count++] = shadeVertex(command, index);
        if (count < (isLines ? 2 : 3)) return;
        count = 0;
        if (isLines) {
            addLine(corners[0], corners[1]);
        } else {
            addTriangle(corners[0], corners[1], corners[2]);
        }
    });
}

bool PrimitiveSetup::addWholeQuad(std::span<const Vertex, 4> vertices) {
    constexpr std::array<std::size_t, 4> aroundTheQuad{0, 1, 3, 2};
    std::array<MappedPoint, 4> points;
    std::array<SnappedPoint, 4> corners;
    std::array<float, 4> inverseW{};
    unsigned outsideOfAny = 0;
    unsigned outsideOfAll = ~0U;
    for (std::size_t i = 0; i < 4; ++i) {
        const Vertex& vertex = vertices[aroundTheQuad[i]];
        const Vec4 position = clipPositionOf(vertex);
        const unsigned outcode = outcodeOf(position);
        outsideOfAny |= outcode;
        outsideOfAll &= outcode;
        const WindowVertex window = toWindow(position, nullptr);
        points[i] = {Vec2(window.position), vertex.uv};
        corners[i] = snap(points[i].window);
        inverseW[i] = window.inverseW;
    }
    if (outsideOfAll != 0) return true;
    for (std::size_t i = 1; i < 4; ++i) {
        if (vertices[i].color != vertices[0].color || !isSameDistance(inverseW[0], inverseW[i])) return false;
    }
    // The viewport cuts an upright rectangle as it cuts its box. Clipping any other quad moves its edges a little.
    const bool isUpright = isUprightRectangle(corners);
    if (state_.testsEachPixel() || (isUpright ? outsideOfAny & nearAndFarPlanes : outsideOfAny) != 0) return false;

    Primitive primitive{.box = pixelsWithin(corners).intersect(openInViewport_), .state = stateIndex_};
    if (primitive.box.empty()) return true;
    primitive.color = stage_ == VertexStage::Premultiplying ? nearestColorTo(colorOf(vertices[0])) : vertices[0].color;
    if (!chooseFastShading(primitive, points)) return false;
    const std::optional<Outline> outline = isUpright ? std::nullopt : outlineOf(corners, primitive.box.y0);
    if (!isUpright && !outline) return false;
    // It is convex, so both of its triangles face the same way.
    if (isCulled(state_.cull, corners[0], corners[1], corners[2])) return true;
    if (outline) {
        primitive.outline = static_cast<std::uint32_t>(list_.outlines.size());
        list_.outlines.push_back(*outline);
    }
    list_.add(primitive);
    return true;
}

void PrimitiveSetup::addTriangle(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c) {
    const std::array outcodes{outcodeOf(a.position), outcodeOf(b.position), outcodeOf(c.position)};
    if ((outcodes[0] & outcodes[1] & outcodes[2]) != 0) return;
    flat_.varyings = c.varyings;
    if ((outcodes[0] | outcodes[1] | outcodes[2]) == 0) {
        addVisibleTriangle(a, b, c);
        return;
    }
    clipped_.clear();
    const ClippedPolygon polygon(a, b, c, clipped_);
    const std::span<const ClipVertex> corners = polygon.corners();
    for (std::size_t i = 2; i < corners.size(); ++i) addVisibleTriangle(corners[i - 1], corners[i], corners[0]);
}

void PrimitiveSetup::addVisibleTriangle(const ClipVertex& a, const ClipVertex& b, const ClipVertex& c) {
    std::array triangle{toWindow(a.position, &a), toWindow(b.position, &b), toWindow(c.position, &c)};
    const std::array corners{snap(triangle[0].position), snap(triangle[1].position), snap(triangle[2].position)};
    if (isCulled(state_.cull, corners[0], corners[1], corners[2])) return;
    // llvmpipe takes the corners clockwise, which decides how the gradients round.
    flat_.isFrontFacing = turnOf(corners[0], corners[1], corners[2]) > 0;
    if (flat_.isFrontFacing) std::swap(triangle[0], triangle[1]);
    addPolygon(corners, openInViewport_, triangle);
}

void PrimitiveSetup::addLine(ClipVertex from, ClipVertex to) {
    flat_ = {to.varyings};
    clipped_.clear();
    const bool isVisible = clipLine(from, to, clipped_);
    if (!isVisible) return;
    const WindowVertex start = toWindow(from.position, &from);
    const WindowVertex end = toWindow(to.position, &to);
    const Vec2 along(end.position - start.position);
    if (along == Vec2(0)) return;
    // A third corner has the start's values, so that nothing changes across the line.
    WindowVertex beside = start;
    beside.position += Vec3(-along.y, along.x, 0);
    beside.fromTop -= along.x;
    addPolygon(wideLineCorners(start.position, end.position), open_, {start, end, beside});
}

void PrimitiveSetup::addPolygon(std::span<const SnappedPoint> corners, const PixelBox& open,
                                const std::array<WindowVertex, 3>& triangle) {
    Primitive primitive{.box = pixelsWithin(corners).intersect(open), .state = stateIndex_};
    if (primitive.box.empty()) return;
    const std::optional<Outline> outline = outlineOf(corners, primitive.box.y0);
    if (!outline) return;
    primitive.outline = static_cast<std::uint32_t>(list_.outlines.size());
    list_.outlines.push_back(*outline);

    const auto& [a, b, c] = triangle;
    const bool isFlat = a.source->color == b.source->color && a.source->color == c.source->color &&
                        isSameDistance(a.inverseW, b.inverseW) && isSameDistance(a.inverseW, c.inverseW);
    const std::array<MappedPoint, 3> points{
        {{a.position, a.source->uv}, {b.position, b.source->uv}, {c.position, c.source->uv}}};
    primitive.color = nearestColorTo(a.source->color);
    const bool isFast = state_.shader == nullptr && isFlat && chooseFastShading(primitive, points);
    if (!isFast) primitive.shading = state_.shader != nullptr ? Shading::Custom : Shading::General;
    if (!isFast || state_.testsEachPixel()) {
        primitive.varyings = static_cast<std::uint32_t>(list_.varyings.size());
        list_.varyings.push_back(topRow_ > 0 ? varyingsFromTop(triangle, topRow_) : varyingsOf(a, b, c));
    }
    if (state_.shader != nullptr) {
        list_.varyings.back().firstInput = static_cast<std::uint32_t>(list_.gradients.size());
        addInputGradients(state_.shader->code->inputs, triangle, list_.varyings.back(), flat_, list_.gradients);
    }
    list_.add(primitive);
}

bool PrimitiveSetup::chooseFastShading(Primitive& primitive, std::span<const MappedPoint> points) const {
    if (!state_.stencil.drawsColor()) return state_.stencil.alphaThreshold >= 1;
    primitive.shading = Shading::Solid;
    switch (state_.kind) {
        case ProgramKind::Color: return true;
        case ProgramKind::Shapes: return std::ranges::all_of(points, isInsideUnitCircle);
        case ProgramKind::Graphics: {
            const Vec4 color = unitColorOf(primitive.color);
            primitive.color = nearestColorTo(Vec4(Vec3(color) * color.a, color.a));
            return std::ranges::all_of(points, [](const MappedPoint& point) { return point.uv.x == 0; });
        }
        case ProgramKind::OverdrawView: primitive.color = {1, 1, 1, 1}; return true;
        case ProgramKind::Sprite: break;
        default: return false;
    }
    const std::optional<TexelMapping> mapping = mappingOf(points, state_.texture, primitive.box);
    primitive.shading = Shading::Mapped;
    if (mapping) primitive.mapping = *mapping;
    return mapping.has_value();
}

}  // namespace quadshot::cpu
