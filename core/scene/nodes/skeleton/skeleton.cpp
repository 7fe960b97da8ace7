#include "core/scene/nodes/skeleton/skeleton.h"

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/build_context.h"
#include "core/scene/nodes/skeleton/bone_followers.h"
#include "core/scene/nodes/skeleton/performance.h"
#include "core/skeleton/spine/pose.h"

namespace quadshot {
namespace {

/// Poses a skeleton for all the nodes that play the same. Those that are at the same time share one pose.
class Poser {
public:
    Poser(const SkeletonProps& props, const GeometryContext& context)
        : file_(props.file.string()),
          performance_(props, context),
          rig_(*props.data, *props.atlas, performance_.skin, performance_.borrowed),
          showsNothing_(performance_.timing.isCached && performance_.tracks.empty()),
          pose_(rig_) {}
    Poser(const Poser&) = delete;
    Poser& operator=(const Poser&) = delete;

    void addCopies(double copies) { copies_ += copies; }
    const spine::Rig& rig() const { return rig_; }
    const skeleton::Timing& timing() const { return performance_.timing; }

    std::size_t maxWork() const {
        std::size_t work = rig_.maxWork();
        for (const Performance::Track& track : performance_.tracks) {
            const spine::Animation& played = *track.animation;
            work +=
                played.tracks.size() + played.deforms.size() + played.sequences.size() + maxShifts(played.drawOrder);
        }
        // Each further track may put all the slots in order again.
        return work + (std::max<std::size_t>(performance_.tracks.size(), 1) - 1) * rig_.data.slots.size();
    }

    const spine::Pose& poseAt(double time) {
        if (posedAt_ != time) performance_.pose(time, pose_);
        posedAt_ = time;
        return pose_;
    }

    const spine::Figure& figureAt(double time) {
        if (drawnAt_ != time && !showsNothing_) makeFigureAt(time);
        drawnAt_ = time;
        return figure_;
    }

private:
    void makeFigureAt(double time) {
        drawPose(poseAt(time), {file_}, figure_);
        // Clipping can make far more vertices than the rig has, and each copy holds its own.
        const double vertices = static_cast<double>(figure_.vertices.size()) * copies_;
        if (!limits::vertices.allows(vertices)) limits::vertices.refuse(vertices, {file_});
    }

    std::string file_;
    double copies_ = 0;
    Performance performance_;
    spine::Rig rig_;
    /// Creator's cache holds only animations.
    bool showsNothing_;
    spine::Pose pose_;
    spine::Figure figure_;
    std::optional<double> posedAt_;
    std::optional<double> drawnAt_;
};

std::shared_ptr<Poser> sharedPoserFor(const SkeletonProps& props, BuildContext& context) {
    auto played = std::tuple(props.data, props.atlas, props.skin, props.animation, props.loops, props.timeScale,
                             props.startTime, props.moment, props.isCached);
    std::shared_ptr<Poser>& poser = context.shared<std::map<decltype(played), std::shared_ptr<Poser>>>()[played];
    if (!poser) poser = std::make_shared<Poser>(props, context.geometry);
    poser->addCopies(context.description().instances);
    return poser;
}

void warnOfWhatIsMissing(const SkeletonProps& props, const spine::Rig& rig, const GeometryContext& context) {
    const std::string name = inQuotes(props.file.filename().string());
    if (const std::vector<std::string>& missing = rig.missingRegions; !missing.empty()) {
        context.warn(Warning::MissingInSkeleton,
                     fmt::format("{} lacks {}{}, so the skeleton is drawn without, as in the engine",
                                 inQuotes(props.atlasFile.filename().string()), inQuotes(missing[0]),
                                 missing.size() > 1 ? " and " + counted(missing.size() - 1, "more region") : ""));
    }
    if (props.data->isFromSpine4() && !context.engine.skeletons.readSpine4)
        context.warn(Warning::BeyondEngine,
                     fmt::format("{} is drawn here, but the engine cannot load the files of Spine {}", name,
                                 props.data->version));
    if (!props.data->outdatedPart.empty())
        context.warn(
            Warning::IgnoredKey,
            fmt::format("{} is from before Spine 3.5, and is drawn without its {}, as in the engine; export it again",
                        name, props.data->outdatedPart));
    if (props.data->physicsConstraints > 0)
        context.warn(Warning::NotDrawn, name + " has physics constraints, which are left at rest");
}

}  // namespace

void SkeletonProps::addPage(Texture& image) {
    const spine::AtlasPage& page = atlas->pages.at(pages.size());
    image.filter = page.isNearest ? Filter::Nearest : Filter::Linear;
    image.repeats = page.repeats;
    pages.push_back(&image);
}

RendererFactory SkeletonProps::prepare(BuildContext& context) const {
    const auto poser = sharedPoserFor(*this, context);
    context.charge(limits::poseWork, static_cast<double>(poser->maxWork() + pages.size()));
    context.charge(limits::vertices, static_cast<double>(poser->rig().maxVertices()));
    warnOfWhatIsMissing(*this, poser->rig(), context.geometry);

    FigureStyle drawn = style;
    drawn.tints = style.tints || poser->timing().isCached;
    const auto source = std::make_shared<FigureSource>(context.geometry, "spine", pages, drawn);
    source->timing = poser->timing();
    source->scale = dataScale;
    for (std::size_t page = 0; page < pages.size() && context.geometry.engine.skeletons.trustPageSize; ++page) {
        const Vec2 stated(atlas->pages[page].size);
        if (stated.x >= 1 && stated.y >= 1) source->texelScales[page] = pages[page]->size.vector() / stated;
    }
    source->figureAt = [poser](double time) -> const spine::Figure& { return poser->figureAt(time); };

    const auto matrixAt = [poser, scale = double{dataScale}](skeleton::Index bone, double time) {
        const skeleton::Affine2& world = poser->poseAt(time).bones[bone].world;
        return skeleton::Affine2{world.axes, world.origin * scale};
    };
    const auto bones = std::make_shared<FollowedBones>(FollowedBones{skeleton::namesOf(data->bones), matrixAt});
    return [source, bones](BuildContext& copy) {
        attachBoneFollowers(copy, FigureRenderer::attach(copy, *source), *bones);
    };
}

}  // namespace quadshot
