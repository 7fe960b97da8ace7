#pragma once

#include <memory>
#include <vector>

#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"
#include "core/scene/nodes/skeleton/figure_renderer.h"
#include "core/skeleton/spine/atlas.h"
#include "core/skeleton/spine/skeleton_data.h"

namespace quadshot {

struct SkeletonMoment;

/// This is a Spine skeleton.
struct SkeletonProps : NodeProps {
    Path file;
    Path atlasFile;
    std::shared_ptr<const spine::SkeletonData> data;
    std::shared_ptr<const spine::Atlas> atlas;
    /// There is one for each page of the atlas.
    std::vector<const Texture*> pages;
    spine::Index skin = spine::none;
    spine::Index animation = spine::none;
    bool loops = true;
    double timeScale = 1;
    /// This many seconds of its animation have played when the scene starts.
    double startTime = 0;
    /// If there is a moment, it takes the place of `animation`, `loops` and `startTime`.
    std::shared_ptr<const SkeletonMoment> moment;
    bool isCached = false;
    /// This scales what the skeleton draws, and the places of its bones.
    float dataScale = 1;
    FigureStyle style;

    /// The atlas, and not an image's own settings, says how a page is sampled.
    void addPage(Texture& image);

    NodeTraits traits() const override { return {.type = "Skeleton"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readSkeletonNode(const NodeReadContext& in);

/// Looks for NAME.atlas, NAME.atlas.txt or NAME.txt beside the skeleton's file.
std::optional<Path> findAtlasOf(const Path& skeleton, const AssetStore& store);

}  // namespace quadshot
