#include "core/scene/nodes/skeleton/armature.h"

#include <algorithm>
#include <array>
#include <optional>
#include <string_view>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/scene/build_context.h"
#include "core/scene/exact_time.h"
#include "core/scene/nodes/skeleton/bone_followers.h"
#include "core/scene/nodes/skeleton/figure_keys.h"

namespace quadshot {
namespace {

/// Finds the first picture of the setup pose that the atlas lacks, or nothing.
std::string_view findMissingPicture(const ArmatureProps& props, skeleton::Index armature) {
    for (const dragonbones::Slot& slot : props.data->all[armature].slots) {
        const auto number = static_cast<std::size_t>(slot.display);
        if (number >= slot.displays.size()) continue;
        const dragonbones::Display& shown = slot.displays[number];
        std::string_view missing;
        if (shown.armature != skeleton::none) {
            missing = findMissingPicture(props, shown.armature);
        } else if (!props.atlas->pictures.contains(shown.picture)) {
            missing = shown.picture;
        }
        if (!missing.empty()) return missing;
    }
    return {};
}

void warnOfWhatIsMissing(const ArmatureProps& props, const GeometryContext& context) {
    if (const std::string_view missing = findMissingPicture(props, props.playing.armature); !missing.empty()) {
        context.warn(Warning::MissingInSkeleton,
                     fmt::format("{} lacks {}, so the armature is drawn without it, as in the engine",
                                 inQuotes(props.atlasFile.filename().string()), inQuotes(missing)));
    }
    if (props.data->all[props.playing.armature].hasUndrawnParts)
        context.warn(Warning::NotDrawn, inQuotes(props.file.filename().string()) +
                                            " has surfaces or path constraints, which have no effect here");
}

/// Poses an armature for the copies of one node, which are all at the same time.
class ArmaturePoser {
public:
    ArmaturePoser(const ArmatureProps& props, const EngineProfile& engine)
        : props_(props), playing_(props.playing), fadesThroughAll_(!engine.skeletons.onlyNearestSlotFades) {
        timing_.timeScale = props.timeScale;
        timing_.start = props.startTime;
        // Creator does not cache an armature that holds another.
        const dragonbones::Armature& armature = props.data->all[playing_.armature];
        timing_.isCached = props.isCached && armature.depth == 0;
        if (!timing_.isCached || playing_.animation == skeleton::none) return;
        // The cache holds one round, and repeats it for ever unless the component gives a number.
        const dragonbones::Animation& animation = armature.animations[playing_.animation];
        timing_.duration = animation.frames / armature.frameRate * animation.stretch;
        timing_.loops = true;
        timing_.rounds = std::max(playing_.playTimes, 0);
        playing_.playTimes = 1;
    }

    const skeleton::Timing& timing() const { return timing_; }

    const dragonbones::Pose& poseAt(double time) {
        if (pose_ && posedAt_ == time) return *pose_;
        posedAt_ = time;
        return pose_.emplace(*props_.data, playing_, time);
    }

    const skeleton::Figure& figureAt(double time) {
        const bool showsNothing = timing_.isCached && playing_.animation == skeleton::none;
        if (drawnAt_ != time && !showsNothing)
            makeFigure(*props_.data, *props_.atlas, poseAt(time), fadesThroughAll_, figure_);
        drawnAt_ = time;
        return figure_;
    }

private:
    const ArmatureProps& props_;
    dragonbones::Playing playing_;
    bool fadesThroughAll_;
    skeleton::Timing timing_;
    std::optional<dragonbones::Pose> pose_;
    double posedAt_ = 0;
    skeleton::Figure figure_;
    std::optional<double> drawnAt_;
};

}  // namespace

RendererFactory ArmatureProps::prepare(BuildContext& context) const {
    const dragonbones::Armature& armature = data->all[playing.armature];
    context.charge(limits::poseWork, armature.maxWork);
    context.charge(limits::vertices, armature.maxVertices);
    warnOfWhatIsMissing(*this, context.geometry);

    const auto poser = std::make_shared<ArmaturePoser>(*this, context.geometry.engine);
    const auto source = std::make_shared<FigureSource>(context.geometry, "dragonbones", std::array{page}, style);
    source->timing = poser->timing();
    source->figureAt = [poser](double time) -> const skeleton::Figure& { return poser->figureAt(time); };
    const auto matrixAt = [poser](skeleton::Index bone, double time) {
        return poser->poseAt(time).bones[bone] * dragonbones::upsideDown;
    };
    const auto bones = std::make_shared<FollowedBones>(FollowedBones{skeleton::namesOf(armature.bones), matrixAt});
    return [source, bones](BuildContext& copy) {
        attachBoneFollowers(copy, FigureRenderer::attach(copy, *source), *bones);
    };
}

void readArmatureNode(const NodeReadContext& in) {
    Fields& fields = in.fields;
    const Value file = fields.need("file");
    const Value atlas = fields.need("atlas");
    ArmatureProps props;
    props.file = in.assets.locate(file);
    props.data = in.assets.read(file, dragonbones::readArmatures);
    props.atlasFile = in.assets.locate(atlas);
    props.atlas = in.assets.read(atlas, dragonbones::readAtlas);
    const std::optional<Value> image = fields.find("image");
    props.page = image ? &in.assets.texture(*image) : &in.assets.textureBeside(props.atlasFile, props.atlas->image);

    fields.need("armature");
    props.playing.armature = readNameAmong(fields, "armature", props.data->all);
    props.playing.animation = readNameAmong(fields, "animation", props.data->all[props.playing.armature].animations);
    props.playing.playTimes = fields.integer("playTimes", -1, -1);
    props.timeScale = readTimeScale(fields);
    props.startTime = readSeconds(fields, "startTime");
    props.isCached = fields.flag("cached");
    readFigureStyle(in, props.style);
    in.node.setProps(std::move(props));
}

void ArmatureProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file))
        .set("atlas", out.scene.nameOf(atlasFile))
        .set("image", out.scene.nameOf(*page));
    writeNameAmong(out, "armature", data->all, playing.armature);
    writeNameAmong(out, "animation", data->all[playing.armature].animations, playing.animation);
    out.setUnless("playTimes", playing.playTimes, -1).setUnless("timeScale", timeScale, 1);
    out.setUnless("startTime", startTime, 0).setUnless("cached", isCached, false);
    writeFigureStyle(out, style);
}

}  // namespace quadshot
