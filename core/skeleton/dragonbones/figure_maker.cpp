#include <algorithm>
#include <array>
#include <optional>
#include <span>

#include <glm/common.hpp>

#include "core/base/limits.h"
#include "core/skeleton/dragonbones/pose.h"

namespace quadshot::dragonbones {
namespace {

using Place = Progress::Place;

/// Tells when the slot last changed to the display that it shows. It gives nothing if the slot has shown that since
/// before the animation.
std::optional<Place> shownSince(const Pose& pose, Index slot) {
    const Timeline* timeline = pose.slots[slot].displayKeys;
    if (timeline == nullptr) return std::nullopt;
    const int shown = pose.slots[slot].display;
    const std::size_t count = timeline->keys.size();
    double round = pose.progress.place().round;
    std::size_t key = Sample(*timeline, pose.progress).key();
    for (std::size_t steps = 0; steps < count && (key > 0 || round > 0); ++steps) {
        const std::size_t before = (key + count - 1) % count;
        if (timeline->valueOf(before, 0) != shown) return Place{round, timeline->keys[key].frame};
        if (key == 0) --round;
        key = before;
    }
    return shown != pose.armature.slots[slot].display ? std::optional(Place{}) : std::nullopt;
}

/// An armature inside a slot starts anew when it comes to show, and whenever an action tells it to.
Pose innerPose(const Armatures& armatures, const Pose& pose, Index slot, const Display& display) {
    const Armature& inner = armatures.all[display.armature];
    Playing playing{display.armature, display.animation.empty() ? inner.defaultAnimation : none};
    const auto play = [&](const std::string& name) {
        const Index found = skeleton::indexOf(inner.animations, name);
        if (found != none) playing.animation = found;
        return found != none;
    };
    play(display.animation);
    if (pose.animation == nullptr) return {armatures, playing, pose.progress.seconds};

    const std::optional<Place> since = shownSince(pose, slot);
    if (!since) play(pose.animation->name);
    double start = pose.progress.secondsAt(since.value_or(Place{}));
    const Place now = pose.progress.place();
    const Action* latest = nullptr;
    double latestTime = start;
    for (const Action& action : pose.animation->actions) {
        const bool isOnBone =
            action.slot == none && action.bone != none && action.bone == pose.armature.slots[slot].bone;
        const double time = pose.progress.secondsAt({now.round - (action.frame > now.frame ? 1 : 0), action.frame});
        if ((action.slot != slot && !isOnBone) || time < latestTime) continue;
        latest = &action;
        latestTime = time;
    }
    if (latest != nullptr && play(latest->animation)) start = latestTime;
    const double seconds = pose.progress.seconds;
    return {armatures, playing, (seconds < 0 ? seconds : std::max(seconds - start, 0.0)) * pose.animation->stretch};
}

class FigureMaker {
public:
    /// An armature takes this from the slots around it.
    struct Holder {
        Affine2 matrix{};
        std::optional<skeleton::BlendMode> blend{};
        double alpha = 1;
    };

    const Armatures& armatures;
    const Atlas& atlas;
    bool fadesThroughAll;
    skeleton::Figure& figure;

    void add(const Pose& pose, const Holder& holder) {
        for (const Index slot : pose.drawOrder) {
            if (const Display* display = pose.displayOf(slot)) addSlot(pose, slot, *display, holder);
        }
    }

private:
    void addSlot(const Pose& pose, Index index, const Display& display, const Holder& holder) {
        const Slot& slot = pose.armature.slots[index];
        const Affine2 matrix = (slot.bone != none ? pose.bones[slot.bone] : upsideDown) * display.placement;
        const skeleton::BlendMode blend = holder.blend.value_or(slot.blend);
        skeleton::Rgba color = glm::clamp(pose.slots[index].color, 0.0, 1.0);
        if (display.armature != none) {
            add(innerPose(armatures, pose, index, display),
                {holder.matrix * matrix * upsideDown, blend, color.a * (fadesThroughAll ? holder.alpha : 1)});
            if (!figure.pieces.empty()) figure.pieces.back().endsNested = true;
            return;
        }
        const auto picture = atlas.pictures.find(display.picture);
        if (display.picture.empty() || picture == atlas.pictures.end()) return;

        const std::size_t first = figure.vertices.size();
        if (display.mesh != none) {
            addMesh(pose, pose.armature.meshes[display.mesh], pose.slots[index].deform, matrix, picture->second);
        } else {
            addImage(display, matrix, picture->second);
        }
        finishVertices(std::span(figure.vertices).subspan(first), holder.matrix);
        color.a *= holder.alpha;
        figure.endPiece({.slot = slot.name, .blend = blend, .light = color});
    }

    /// A bone of scale 0 gives numbers that a GPU draws nothing for.
    static void finishVertices(std::span<skeleton::FigureVertex> vertices, const Affine2& matrix) {
        for (skeleton::FigureVertex& vertex : vertices) vertex.position = matrix.transform(vertex.position);
        const auto isInRange = [](const skeleton::FigureVertex& vertex) {
            const Point extent = glm::abs(vertex.position) + glm::abs(vertex.texel);
            return limits::magnitude.allows(extent.x + extent.y);
        };
        if (!std::ranges::all_of(vertices, isInRange)) std::ranges::fill(vertices, skeleton::FigureVertex{});
    }

    void addTriangles(std::span<const Index> corners) {
        for (const Index corner : corners)
            figure.indices.push_back(static_cast<Index>(figure.vertices.size()) + corner);
    }

    /// Creator applies an atlas's scale and a picture's rotation to the pivot alone.
    void addImage(const Display& display, const Affine2& matrix, const Atlas::Picture& picture) {
        Point pivot = (display.pivot * picture.frameSize + picture.frameCorner) * atlas.reduction;
        pivot.y += picture.size.y - (picture.isRotated ? picture.size.x : picture.size.y) * atlas.reduction;
        addTriangles(std::to_array<Index>({0, 1, 2, 1, 3, 2}));
        for (const Point corner : {Point(0, 1), Point(1, 1), Point(0, 0), Point(1, 0)})
            figure.vertices.push_back(
                {matrix.transform(corner * picture.size - pivot), picture.corner + corner * picture.size});
    }

    void addMesh(const Pose& pose, const Mesh& mesh, const std::optional<Sample>& deform, const Affine2& matrix,
                 const Atlas::Picture& picture) {
        addTriangles(mesh.triangles);
        const std::size_t first = figure.vertices.size();
        for (const Point uv : mesh.uvs) figure.vertices.push_back({{}, picture.corner + uv * picture.size});
        for (std::size_t i = 0; i < mesh.points.size(); ++i) {
            const Point point = mesh.points[i] + (deform ? Point((*deform)[i * 2], (*deform)[i * 2 + 1]) : Point(0));
            if (mesh.isWeighted) {
                const auto& [vertex, bone, weight] = mesh.influences[i];
                figure.vertices[first + vertex].position += pose.bones[bone].transform(point) * weight;
            } else {
                figure.vertices[first + i].position = matrix.transform(point);
            }
        }
    }
};

}  // namespace

void makeFigure(const Armatures& armatures, const Atlas& atlas, const Pose& pose, bool fadesThroughAll,
                skeleton::Figure& figure) {
    figure.clear();
    FigureMaker{armatures, atlas, fadesThroughAll, figure}.add(pose, {});
}

}  // namespace quadshot::dragonbones
