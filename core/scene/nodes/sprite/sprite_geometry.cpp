#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "core/base/limits.h"
#include "core/base/portable_math.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {
namespace {

/// A band is a stretch of one axis. It says where it is in the node, and which texels of the upright frame it shows.
/// Both rise with y up.
struct Band {
    float from = 0;
    float to = 0;
    float texelFrom = 0;
    float texelTo = 0;
};

/// An axis of a sprite has the node's length, the frame's, and the caps at its low and high ends.
struct Axis {
    float length = 0;
    float texels = 0;
    float lowCap = 0;
    float highCap = 0;
};

struct Slicing {
    bool tiled = false;
    bool shrinkInProportion = false;
};

std::vector<Band> slicedBands(const Axis& axis, Slicing slicing) {
    const auto [tiled, shrinkInProportion] = slicing;
    float low = axis.lowCap;
    float high = axis.highCap;
    if (axis.length < low + high) {
        low = shrinkInProportion ? low * axis.length / (low + high) : axis.length / 2;
        high = axis.length - low;
    }
    const float middleEnd = axis.length - high;
    const float middleTexels = axis.texels - axis.lowCap - axis.highCap;

    std::vector<Band> bands;
    if (!tiled || low > 0) bands.push_back({0, low, 0, axis.lowCap});
    if (tiled && middleTexels > 0) {
        // A sprite of no size still costs a draw.
        const float count = std::max(std::ceil((middleEnd - low) / middleTexels), 1.F);
        limits::tiles.check(count, {});
        for (int i = 0; i < static_cast<int>(count); ++i) {
            const float from = low + static_cast<float>(i) * middleTexels;
            const float to = std::min(low + static_cast<float>(i + 1) * middleTexels, middleEnd);
            bands.push_back({from, to, axis.lowCap, axis.lowCap + to - from});
        }
    } else {
        bands.push_back({low, middleEnd, axis.lowCap, axis.lowCap + middleTexels});
    }
    if (!tiled || high > 0) bands.push_back({middleEnd, axis.length, axis.texels - axis.highCap, axis.texels});
    return bands;
}

/// This follows Cocos2d-x's Sprite::updateStretchFactor and updatePoly. The margins keep their size, and only the
/// middle gives way to them, so the bands can be longer than the room. They start at the margin that a flip leaves at
/// the low end.
std::vector<Band> bandsBetweenMargins(Axis axis, float lowMargin, float highMargin, bool flipped) {
    const float whole = axis.length;
    const float caps = axis.lowCap + axis.highCap;
    if (whole >= caps) axis.length = std::max(whole - lowMargin - highMargin, caps);
    const float start = flipped ? whole - highMargin - axis.length : lowMargin;
    std::vector<Band> bands = slicedBands(axis, {});
    for (Band& band : bands) {
        band.from += start;
        band.to += start;
    }
    return bands;
}

Band filledBand(const Axis& axis, const SpriteFill& fill) {
    const float start = std::clamp(fill.range < 0 ? fill.start + fill.range : fill.start, 0.F, 1.F);
    const float end = std::clamp(fill.range < 0 ? fill.start : fill.start + fill.range, start, 1.F);
    return {start * axis.length, end * axis.length, start * axis.texels, end * axis.texels};
}

class SpriteBuilder {
public:
    SpriteBuilder(const SpriteProps& props, Vec2 size, const GeometryContext& context)
        : props_(props),
          frame_(props.frame.layout),
          size_(size),
          engine_(context.engine),
          part_(context.texturedPart(CommandKind::Quads, *props.frame.texture, props.blend, props.shader)) {
        part_.packable = props.packable;
        const Rect& rect = frame_.rect;
        part_.spriteFrame = frame_.rotated ? Rect{rect.x, rect.y, rect.height, rect.width} : rect;
        if (!props.uniforms) return;
        part_.material.uniforms = props.uniforms.get();
        part_.material.mergeKey = noMergeKey;
    }

    GeometryPart build() && {
        addShape();
        if (part_.vertices.empty() && engine_.batchesEmptySprites) {
            // A triangle with no area stands for the empty batch.
            part_.kind = CommandKind::Triangles;
            part_.vertices.assign(3, vertexAt({}, {}));
        }
        return std::move(part_);
    }

private:
    void addShape() {
        const Vec2 measured = slicesInsideTrim() ? frame_.rect.size() : frame_.sourceSize;
        const Rect whole{0, 0, measured.x, measured.y};
        if (props_.tiled && size_.x * size_.y == 0 && !engine_.drawsEmptyTiledSprite) return;
        if (props_.drawsPolygon()) {
            addPolygon(*frame_.polygon);
        } else if (props_.fill) {
            addFilled(*props_.fill);
        } else if (props_.tiled || props_.capInsets.value_or(whole) != whole) {
            addSliced(props_.capInsets.value_or(whole));
        } else {
            addPlain();
        }
    }

    /// `texel` is in the upright frame, y up.
    Vertex vertexAt(Vec2 position, Vec2 texel) const {
        const Vec2 inSheet = frame_.rotated ? Vec2(texel.y, texel.x) : Vec2(texel.x, frame_.rect.height - texel.y);
        return {{props_.flipX ? size_.x - position.x : position.x, props_.flipY ? size_.y - position.y : position.y, 0},
                white,
                frame_.rect.origin() + inSheet};
    }

    void addQuad(Band x, Band y) {
        // Starting from the other end keeps the winding of a mirrored quad.
        if (props_.flipX) x = {x.to, x.from, x.texelTo, x.texelFrom};
        if (props_.flipY) y = {y.to, y.from, y.texelTo, y.texelFrom};
        part_.vertices.insert(
            part_.vertices.end(),
            {vertexAt({x.from, y.to}, {x.texelFrom, y.texelTo}), vertexAt({x.from, y.from}, {x.texelFrom, y.texelFrom}),
             vertexAt({x.to, y.to}, {x.texelTo, y.texelTo}), vertexAt({x.to, y.from}, {x.texelTo, y.texelFrom})});
    }

    /// Divides `length` by the untrimmed size, which may be 0.
    Vec2 perSourceSize(Vec2 length) const {
        return {frame_.sourceSize.x != 0 ? length.x / frame_.sourceSize.x : 0,
                frame_.sourceSize.y != 0 ? length.y / frame_.sourceSize.y : 0};
    }

    void addPlain() {
        const Vec2 texels = frame_.rect.size();
        const Vec2 stretch = perSourceSize(size_);
        const Vec2 from = (frame_.offset + (frame_.sourceSize - texels) / 2.F) * stretch;
        const Vec2 to = from + texels * stretch;
        addQuad({from.x, to.x, 0, texels.x}, {from.y, to.y, 0, texels.y});
    }

    bool slicesInsideTrim() const { return engine_.slicesInsideTrim && !props_.tiled; }

    /// Gives the columns and the rows.
    std::pair<std::vector<Band>, std::vector<Band>> slice(const Rect& middle) const {
        const Vec2 texels = frame_.rect.size();
        // Creator measures the insets in the untrimmed picture, and lays those fractions on the trimmed one.
        const Vec2 toTexels = slicesInsideTrim() ? Vec2(1) : perSourceSize(texels);
        const Vec2 topLeft = middle.origin() * toTexels;
        const Vec2 bottomRight = texels - (middle.origin() + middle.size()) * toTexels;
        const Axis x{size_.x, texels.x, topLeft.x, bottomRight.x};
        const Axis y{size_.y, texels.y, bottomRight.y, topLeft.y};
        if (!slicesInsideTrim()) {
            const Slicing slicing{.tiled = props_.tiled, .shrinkInProportion = engine_.capsShrinkInProportion};
            return {slicedBands(x, slicing), slicedBands(y, slicing)};
        }
        const Vec2 lowMargin = (frame_.sourceSize - texels) / 2.F + frame_.offset;
        const Vec2 highMargin = frame_.sourceSize - texels - lowMargin;
        return {bandsBetweenMargins(x, lowMargin.x, highMargin.x, props_.flipX),
                bandsBetweenMargins(y, lowMargin.y, highMargin.y, props_.flipY)};
    }

    void addSliced(const Rect& middle) {
        const auto [columns, rows] = slice(middle);
        limits::tiles.check(columns.size() * rows.size(), {});
        for (const Band& row : rows) {
            for (const Band& column : columns) addQuad(column, row);
        }
        if (!props_.tiled) part_.bufferVertices = 16;  // The engines share the corners.
    }

    /// Cocos2d-x does not stretch a polygon to the node's size, but mirrors it about that size (Sprite::flipX).
    void addPolygon(const FramePolygon& polygon) {
        part_.kind = CommandKind::Triangles;
        for (const int corner : polygon.triangles) {
            const auto index = static_cast<std::size_t>(corner);
            Vertex vertex = vertexAt({polygon.vertices[index].x, frame_.sourceSize.y - polygon.vertices[index].y}, {});
            vertex.uv = polygon.texels[index];
            part_.vertices.push_back(vertex);
        }
        // Cocos2d-x takes a vertex for each number, so two for each point (SpriteFrameCache::initializePolygonInfo).
        part_.bufferVertices = static_cast<std::uint32_t>(2 * polygon.vertices.size());
    }

    void addFilled(const SpriteFill& fill) {
        const Axis x{size_.x, frame_.rect.width};
        const Axis y{size_.y, frame_.rect.height};
        if (fill.type == SpriteFill::Type::Radial) {
            addSector(fill);
        } else {
            const bool horizontal = fill.type == SpriteFill::Type::Horizontal;
            addQuad(filledBand(x, horizontal ? fill : SpriteFill{}), filledBand(y, horizontal ? SpriteFill{} : fill));
        }
    }

    /// Adds a fan from the centre to the box's edge, with a point at each corner that it passes.
    void addSector(const SpriteFill& fill) {
        part_.kind = CommandKind::Triangles;
        if (size_.x * size_.y == 0 || (fill.range == 0 && !engine_.drawsEmptyRadialFill)) return;
        constexpr float turn = 2 * std::numbers::pi_v<float>;
        const Vec2 centre = glm::clamp(fill.center, 0.F, 1.F) * size_;
        const float start = glm::fract(fill.range < 0 ? fill.start + fill.range : fill.start);
        const float range = std::min(std::abs(fill.range), 1.F);

        const auto onEdge = [&](float turns) {
            const Vec2 ray(math::cos(turns * turn), math::sin(turns * turn));
            const Vec2 room = glm::mix(centre, size_ - centre, glm::step(0.F, ray));
            // A centre on the edge has no room across it, but a ray along that edge still runs its length.
            const auto reach = [](float distance, float slope) {
                return std::abs(slope) < 1e-6F ? 1e30F : distance / std::abs(slope);
            };
            return centre + ray * std::min(reach(room.x, ray.x), reach(room.y, ray.y));
        };
        std::vector<std::pair<float, Vec2>> rim{{0.F, onEdge(start)}};
        // An empty fill has its triangle on the side that the start meets, so it has none at a corner or with no side.
        const Vec2 met = rim[0].second;
        if (range == 0 && (met == centre || glm::length(glm::min(glm::abs(met), glm::abs(size_ - met))) < 1e-4F))
            return;
        for (const Vec2 corner : {Vec2(0), Vec2(size_.x, 0), size_, Vec2(0, size_.y)}) {
            const float past = glm::fract(math::atan2(corner.y - centre.y, corner.x - centre.x) / turn - start);
            if (corner != centre && past > 0 && past < range) rim.emplace_back(past, corner);
        }
        std::ranges::stable_sort(rim, {}, [](const auto& point) { return point.first; });
        rim.emplace_back(range, onEdge(start + range));
        constexpr float overHalfATurn = 0.501F;
        for (std::size_t i = 1; i < rim.size(); ++i) {
            // This stretch is outside a box whose corner is the centre.
            if (rim[i].first - rim[i - 1].first > overHalfATurn) continue;
            for (const Vec2 point : {centre, rim[i - 1].second, rim[i].second})
                part_.vertices.push_back(vertexAt(point, point / size_ * frame_.rect.size()));
        }
    }

    const SpriteProps& props_;
    const FrameLayout& frame_;
    Vec2 size_;
    const EngineProfile& engine_;
    GeometryPart part_;
};

}  // namespace

Geometry makeSpriteGeometry(const SpriteProps& props, Vec2 contentSize, const GeometryContext& context) {
    Geometry geometry{.contentSize = contentSize, .cullable = true};
    geometry.parts.push_back(SpriteBuilder(props, contentSize, context).build());
    if (props.flipV) {
        for (Vertex& vertex : geometry.parts[0].vertices)
            vertex.uv.y = props.frame.texture->size.vector().y - vertex.uv.y;
    }
    return geometry;
}

}  // namespace quadshot
