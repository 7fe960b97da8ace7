#include "core/scene/nodes/skeleton/armature.h"

#include <array>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/scene/build_context.h"
#include "core/scene/exact_time.h"
#include "core/scene/nodes/skeleton/figure_keys.h"

namespace quadshot {
namespace {

/// The first picture of the setup pose that the atlas lacks, or nothing.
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

}  // namespace

RendererFactory ArmatureProps::prepare(BuildContext& context) const {
    context.charge(limits::poseWork, data->all[playing.armature].maxWork);
    if (const std::string_view missing = findMissingPicture(*this, playing.armature); !missing.empty()) {
        context.geometry.warn(Warning::MissingInSkeleton,
                              fmt::format("{} lacks {}, so the armature is counted without it",
                                          inQuotes(atlasFile.filename().string()), inQuotes(missing)));
    }
    const auto source = std::make_shared<FigureSource>(context.geometry, "dragonbones", std::array{page}, style);
    source->timing.timeScale = timeScale;
    source->timing.start = startTime;
    source->figureAt = [this, figure = skeleton::Figure()](double time) mutable -> const skeleton::Figure& {
        makeFigure(*data, *atlas, playing, time, figure);
        return figure;
    };
    return [source](BuildContext& copy) { FigureRenderer::attach(copy, *source); };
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
    readFigureStyle(in, props.style);
    in.assets.diagnostics().note(Warning::NotDrawn, file.location(), std::string(ArmatureProps::notDrawn));
    in.node.setProps(std::move(props));
}

void ArmatureProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file))
        .set("atlas", out.scene.nameOf(atlasFile))
        .set("image", out.scene.nameOf(*page));
    writeNameAmong(out, "armature", data->all, playing.armature);
    writeNameAmong(out, "animation", data->all[playing.armature].animations, playing.animation);
    out.setUnless("playTimes", playing.playTimes, -1).setUnless("timeScale", timeScale, 1);
    out.setUnless("startTime", startTime, 0);
    writeFigureStyle(out, style);
}

}  // namespace quadshot
