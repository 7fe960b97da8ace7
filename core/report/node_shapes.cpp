#include "core/report/node_shapes.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/matrix.hpp>

#include "core/base/encoding.h"
#include "core/render/unseen_draws.h"
#include "core/report/alpha_map.h"
#include "core/report/frame_steps.h"

namespace quadshot {
namespace {

/// The page reads these as six floats.
struct ShapeCorner {
    /// It is the place in the image times w, and w, so that a triangle in perspective needs no clipping.
    Vec3 place;
    Vec2 uv;
    float alpha = 0;
};
static_assert(sizeof(ShapeCorner) == 6 * sizeof(float));

/// Takes clip space to the image's pixels, whose rows count from the top.
Mat4 clipToImage(const View& view, Size size) {
    const PixelBox port = view.viewport.flipped(size.height);
    const Vec2 half = Vec2(port.width(), port.height()) / 2.F;
    Mat4 matrix(1);
    matrix[0].x = half.x;
    matrix[1].y = -half.y;
    matrix[3] = Vec4(Vec2(port.x0, port.y0) + half, 0, 1);
    return matrix;
}

Vec3 withoutDepth(const Vec4& place) {
    return {place.x, place.y, place.w};
}

/// Tells whether a triangle is wholly beyond one side of the box or of the view's depth, or shows its culled face.
bool isOutOfSight(const std::array<Vec4, 3>& places, const PixelBox& box, RasterState::Cull cull) {
    for (const Vec4& side : {Vec4(1, 0, 0, -box.x0), Vec4(-1, 0, 0, box.x1), Vec4(0, 1, 0, -box.y0),
                             Vec4(0, -1, 0, box.y1), Vec4(0, 0, 1, 1), Vec4(0, 0, -1, 1)}) {
        if (std::ranges::all_of(places, [&](const Vec4& place) { return glm::dot(place, side) < 0; })) return true;
    }
    const float turn =
        glm::determinant(glm::mat3(withoutDepth(places[0]), withoutDepth(places[1]), withoutDepth(places[2])));
    return turn == 0 || cull == (turn < 0 ? RasterState::Cull::Front : RasterState::Cull::Back);
}

/// Gives a box around the texels that the corners read, with the neighbours that filtering mixes in.
PixelBox texelsReadBy(std::span<const ShapeCorner> corners, const Texture& texture) {
    if (texture.repeats) return PixelBox::of(texture.size);
    PixelBox box;
    for (const ShapeCorner& corner : corners) {
        const Vec2 texel = glm::clamp(corner.uv, 0.F, 1.F) * texture.size.vector();
        const int x = truncateToInt(texel.x);
        const int y = truncateToInt(texel.y);
        box = box.unite({x - 1, y - 1, x + 2, y + 2});
    }
    return box;
}

/// Says whether alpha alone tells how much of a pixel the draw takes. For other draws the page asks the pictures too.
bool paintsByAlpha(const Draw& draw) {
    const Material& material = *draw.material;
    const Texture* texture = material.texture;
    if (material.program->hasCustomStage() || draw.state.depthTestOf(material).isOn()) return false;
    if (texture != nullptr && !texture->bitmap) return false;
    return material.blend == straightAlpha ||
           (material.blend == premultipliedAlpha && (texture == nullptr || texture->premultiplied));
}

Json describeFill(const Draw& draw, const PixelBox& box, std::optional<std::size_t> alphaMap) {
    constexpr std::array<std::string_view, 4> modes{"off", "reset", "write", "test"};
    const Stencil& stencil = draw.state.stencil;
    Json fill = Json::Object{{"box", boxToJson(box)},
                             {"stencil", modes.at(static_cast<std::size_t>(stencil.mode))},
                             {"level", stencil.level}};
    if (stencil.inverted) fill.set("isInverted", true);
    if (alphaMap) fill.set("alphaMap", *alphaMap);
    if (draw.material->program->kind() == ProgramKind::Shapes) fill.set("isRound", true);
    if (paintsByAlpha(draw)) fill.set("paintsByAlpha", true);
    return fill;
}

}  // namespace

void NodeShapes::describe(const Draw& draw, Json& json) {
    constexpr std::size_t maxNodes = 50'000;
    const View& view = list_.views[draw.state.view];
    const PixelBox open = clips_.enter(view, draw.state, list_.commandsOf(draw));
    const Footprint footprint(view, draw.state.stencil.drawsColor() ? open : PixelBox::of(list_.size));
    const PixelBox box = footprint.box().flipped(list_.size.height);
    const bool hasShape = view.target == nullptr && draw.state.stencil.mode != Stencil::Mode::Reset;
    const std::optional<std::size_t> alphaMap = hasShape ? alphaMapFor(draw) : std::nullopt;
    Json nodes;
    for (Commands left = list_.commandsOf(draw); !left.empty() && (nodes.isNull() || listed_ < maxNodes); ++listed_) {
        const NodeId node = left.front()->node;
        const auto end = std::ranges::find_if(left, [&](const Command* command) { return command->node != node; });
        const Commands own(left.begin(), end);
        Json shape =
            Json::Object{{"path", scene_.paths().of(node)}, {"outline", hasShape ? outline(own, footprint) : ""}};
        if (!shape["outline"].text().empty()) shape.set("triangles", triangles(draw, own, box, alphaMap));
        nodes.push(std::move(shape));
        left = left.subspan(own.size());
    }
    json.set("nodes", std::move(nodes));
    if (view.target == nullptr) json.set("fill", describeFill(draw, box, alphaMap));
}

void NodeShapes::finish(Json& data) const {
    constexpr std::size_t bytesOfMaps = 3'000'000;
    // A map's share goes by its area, above a little that each one gets.
    constexpr double leastArea = 1024;
    const auto weightOf = [&](const AlphaUse& use) { return leastArea + 1.0 * use.part.width() * use.part.height(); };
    double weights = 0;
    for (const AlphaUse& use : alphaUses_) weights += weightOf(use);
    const auto describeUse = [&](const AlphaUse& use) {
        const auto maxBytes = static_cast<std::size_t>(bytesOfMaps * weightOf(use) / weights);
        return describeAlpha(*use.texture, use.part, use.threshold, maxBytes);
    };

    Json clears = Json::Array{};
    for (const ClearOperation& operation : list_.clears) {
        const View& view = list_.views[operation.view];
        if (view.target != nullptr || !operation.clear.color) continue;
        const PixelBox box = operation.clear.viewportOnly ? view.viewport : PixelBox::of(list_.size);
        clears.push(Json::Object{{"after", operation.beforeDraw}, {"box", boxToJson(box.flipped(list_.size.height))}});
    }
    data.set("alphaMaps", Json::arrayOf(alphaUses_, describeUse)).set("clears", std::move(clears));
}

std::optional<std::size_t> NodeShapes::alphaMapFor(const Draw& draw) {
    const Texture* texture = draw.material->texture;
    const Stencil& stencil = draw.state.stencil;
    if (texture == nullptr || !texture->bitmap || isLargeAndUnseen(list_, draw)) return {};
    if (!stencil.drawsColor() && stencil.alphaThreshold >= 1) return {};
    std::optional<float> threshold;
    if (!stencil.drawsColor()) threshold = stencil.alphaThreshold;
    const auto [entry, isNew] = alphaIndices_.try_emplace({texture, threshold}, alphaUses_.size());
    if (isNew) alphaUses_.push_back({texture, threshold, {}});
    return entry->second;
}

/// One box stands for a shape that would take too much room.
std::string NodeShapes::outline(Commands commands, const Footprint& footprint) {
    constexpr std::size_t maxBytesOfOne = 100'000;
    constexpr std::size_t maxBytesOfAll = 3'000'000;
    const std::size_t maxBytes = outlineBytes_ < maxBytesOfAll ? maxBytesOfOne : 0;
    const Vec2 size = list_.size.vector();
    std::string path;
    Vec2 low = size;
    Vec2 high(0);
    for (const Command* command : commands) {
        footprint.forEachOutline(*command, [&](std::span<const Vec2> points) {
            const bool hasRoom = path.size() <= maxBytes;
            char verb = 'M';
            for (const Vec2 fromBottom : points) {
                const Vec2 point(fromBottom.x, size.y - fromBottom.y);
                low = glm::min(low, point);
                high = glm::max(high, point);
                if (hasRoom) path += fmt::format("{}{:.5g} {:.5g}", std::exchange(verb, 'L'), point.x, point.y);
            }
            if (hasRoom) path += 'Z';
        });
    }
    if (path.size() > maxBytes)
        path = fmt::format("M{0:.0f} {1:.0f}H{2:.0f}V{3:.0f}H{0:.0f}Z", low.x, low.y, high.x, high.y);
    outlineBytes_ += path.size();
    return path;
}

Json NodeShapes::triangles(const Draw& draw, Commands commands, const PixelBox& open,
                           std::optional<std::size_t> alphaMap) {
    constexpr std::size_t maxTriangles = 40'000;
    if (commands.front()->kind == CommandKind::Lines || triangles_ >= maxTriangles) return {};
    const View& view = list_.views[draw.state.view];
    const RasterState::Cull cull = draw.state.culledFaceOf(*draw.material);
    std::vector<ShapeCorner> corners;
    for (const Command* command : commands) {
        const Mat4 matrix = clipToImage(view, list_.size) * clipMatrix(*command, view, {});
        std::array<Vec4, 3> places{};
        command->forEachIndex([&](std::uint32_t index) {
            if (corners.size() == 3 * (maxTriangles + 1)) return;
            const Vertex& vertex = command->vertices[index];
            Vec4& place = places[corners.size() % 3];
            place = matrix * Vec4(vertex.position, 1);
            corners.push_back({withoutDepth(place), vertex.uv, static_cast<float>(vertex.color.a) / 255});
            if (corners.size() % 3 == 0 && isOutOfSight(places, open, cull)) corners.resize(corners.size() - 3);
        });
    }
    triangles_ += corners.size() / 3;
    if (corners.size() > 3 * maxTriangles) return {};
    if (alphaMap) {
        AlphaUse& use = alphaUses_[*alphaMap];
        use.part = use.part.unite(texelsReadBy(corners, *use.texture));
    }
    return toBase64({reinterpret_cast<const char*>(corners.data()), corners.size() * sizeof(ShapeCorner)});
}

}  // namespace quadshot
