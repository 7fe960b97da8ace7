#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/text.h"
#include "core/scene/exact_time.h"
#include "core/scene/nodes/skeleton/figure_keys.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/scene/nodes/skeleton/skeleton_moment.h"

namespace quadshot {

std::optional<Path> findAtlasOf(const Path& skeleton, const AssetStore& store) {
    for (const char* ending : {".atlas", ".atlas.txt", ".txt"}) {
        if (auto found = findBeside(skeleton, skeleton.stem().string() + ending, store, {skeleton.string()}))
            return found;
    }
    return std::nullopt;
}

void readSkeletonNode(const NodeReadContext& in) {
    Fields& fields = in.fields;
    const Value file = fields.need("file");
    SkeletonProps props;
    props.file = in.assets.locate(file);
    props.data = in.assets.read(file, spine::readSkeleton);

    const std::optional<Value> named = fields.find("atlas");
    const std::optional<Path> atlas = named ? in.assets.locate(*named) : findAtlasOf(props.file, in.assets.store());
    if (!atlas)
        file.fail(fmt::format(R"(there is no {} beside it; name its atlas with "atlas")",
                              inQuotes(props.file.stem().string() + ".atlas")));
    props.atlasFile = *atlas;
    props.atlas = in.assets.store().read(*atlas, spine::readAtlas, in.assets.diagnostics());
    const std::vector<spine::AtlasPage>& pages = props.atlas->pages;
    if (const std::optional<Value> images = fields.find("images")) {
        for (const Value& image : images->tuple(pages.size(), pages.size(),
                                                "a list of " + counted(pages.size(), "image") + ", one for each page"))
            props.addPage(in.assets.texture(image));
    } else {
        for (const spine::AtlasPage& page : pages) props.addPage(in.assets.textureBeside(*atlas, page.image));
    }

    props.skin = readNameAmong(fields, "skin", props.data->skins);
    props.animation = readNameAmong(fields, "animation", props.data->animations);
    props.loops = fields.flag("loop", true);
    props.timeScale = readTimeScale(fields);
    props.startTime = readSeconds(fields, "startTime");
    if (const auto moment = fields.find("moment"))
        props.moment = std::make_shared<SkeletonMoment>(readSkeletonMoment(*moment));
    props.isCached = fields.flag("cached");
    props.dataScale = fields.number("dataScale", 1);
    props.style.tints = fields.flag("useTint");
    readFigureStyle(in, props.style);
    in.node.setProps(std::move(props));
}

void SkeletonProps::write(NodeWriteContext& out) const {
    out.set("file", out.scene.nameOf(file)).set("atlas", out.scene.nameOf(atlasFile));
    out.set("images", Json::arrayOf(pages, [&](const Texture* page) { return out.scene.nameOf(*page); }));
    writeNameAmong(out, "skin", data->skins, skin);
    writeNameAmong(out, "animation", data->animations, animation);
    out.setUnless("loop", loops, true).setUnless("timeScale", timeScale, 1).setUnless("cached", isCached, false);
    out.setUnless("dataScale", dataScale, 1).setUnless("useTint", style.tints, false);
    out.setUnless("startTime", startTime, 0);
    if (moment) out.set("moment", toJson(*moment));
    writeFigureStyle(out, style);
}

}  // namespace quadshot
