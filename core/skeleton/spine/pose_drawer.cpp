#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include <glm/common.hpp>

#include "core/base/limits.h"
#include "core/skeleton/spine/clipper.h"
#include "core/skeleton/spine/pose.h"

namespace quadshot::spine {
namespace {

constexpr std::array<Index, 6> regionTriangles{0, 1, 2, 2, 3, 0};

class PoseDrawer {
public:
    PoseDrawer(const Pose& pose, const SourceLocation& file, Figure& figure)
        : pose_(pose), data_(pose.rig.data), figure_(figure), clipWork_{file} {}

    void draw() {
        for (const Index slot : pose_.drawOrder) {
            const Index shown = pose_.rig.isActive(data_.slots[slot].bone) ? pose_.slots[slot].attachment : none;
            const Attachment::Kind kind = shown != none ? data_.attachments[shown].kind : Attachment::Kind::Other;
            if (kind == Attachment::Kind::Clipping) {
                if (!clipper_) startClip(slot, data_.attachments[shown]);
                continue;
            }
            if (kind == Attachment::Kind::Region || kind == Attachment::Kind::Mesh)
                drawSlot(slot, data_.attachments[shown]);
            if (slot == clipEnd_) clipper_.reset();
        }
    }

private:
    /// A constraint on a bone of scale 0 gives numbers that a GPU draws nothing for.
    void collapseIfOutOfRange() {
        const auto isInRange = [](Point point) {
            return limits::magnitude.allows(std::abs(point.x) + std::abs(point.y));
        };
        if (!std::ranges::all_of(points_, isInRange)) std::ranges::fill(points_, Point(0));
    }

    void startClip(Index slot, const Attachment& polygon) {
        pose_.findPoints(slot, points_);
        collapseIfOutOfRange();
        clipper_.emplace(points_, clipWork_);
        clipEnd_ = polygon.endSlot;
    }

    /// Only the trimmed rectangle is drawn.
    void findCorners(Index slot, const Attachment& attachment, const AtlasRegion& region) {
        const Affine2& bone = pose_.bones[data_.slots[slot].bone].world;
        points_.clear();
        for (const Point corner : {Point(0, 0), Point(0, 1), Point(1, 1), Point(1, 0)}) {
            const Point share = (region.offset + region.size * corner) / glm::max(region.untrimmedSize, 1.0);
            cornerUvs_[points_.size()] = {share.x, 1 - share.y};
            points_.push_back(bone.transform(attachment.placement.transform(share - 0.5)));
        }
    }

    void drawSlot(Index slot, const Attachment& attachment) {
        const SlotPose& posed = pose_.slots[slot];
        const Sequence& sequence = attachment.sequence;
        const Index picture = std::min(posed.picture != none ? posed.picture : sequence.setupIndex,
                                       std::max<Index>(sequence.count, 1) - 1);
        const AtlasRegion* region = pose_.rig.regionOf(posed.attachment, picture);
        if (region == nullptr) return;

        std::span<const Point> uvs = cornerUvs_;
        std::span<const Index> triangles = regionTriangles;
        if (attachment.kind == Attachment::Kind::Mesh) {
            pose_.findPoints(slot, points_);
            uvs = attachment.shape->uvs;
            triangles = attachment.shape->triangles;
        } else {
            findCorners(slot, attachment, *region);
        }
        collapseIfOutOfRange();

        const auto vertexAt = [&](std::size_t i) { return FigureVertex{points_[i], region->texelOf(uvs[i])}; };
        if (clipper_) {
            for (std::size_t i = 0; i < triangles.size(); i += 3)
                clipper_->add({vertexAt(triangles[i]), vertexAt(triangles[i + 1]), vertexAt(triangles[i + 2])},
                              figure_);
        } else {
            const auto first = static_cast<Index>(figure_.vertices.size());
            for (std::size_t i = 0; i < points_.size(); ++i) figure_.vertices.push_back(vertexAt(i));
            for (const Index corner : triangles) figure_.indices.push_back(first + corner);
        }
        figure_.endPiece({.slot = data_.slots[slot].name,
                          .page = region->page,
                          .blend = data_.slots[slot].blend,
                          .attachmentColor = attachment.color,
                          .light = posed.color,
                          .dark = posed.dark});
    }

    const Pose& pose_;
    const SkeletonData& data_;
    Figure& figure_;
    std::vector<Point> points_;
    std::array<Point, 4> cornerUvs_{};
    std::optional<Clipper> clipper_;
    Index clipEnd_ = none;
    Clipper::Work clipWork_;
};

}  // namespace

void drawPose(const Pose& pose, const SourceLocation& file, Figure& figure) {
    figure.clear();
    PoseDrawer(pose, file, figure).draw();
}

}  // namespace quadshot::spine
