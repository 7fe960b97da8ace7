#pragma once

#include <memory>
#include <vector>

#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"
#include "core/scene/nodes/skeleton/figure_renderer.h"
#include "core/skeleton/dragonbones/pose.h"

namespace quadshot {

/// This is a DragonBones armature.
struct ArmatureProps : NodeProps {
    Path file;
    Path atlasFile;
    std::shared_ptr<const dragonbones::Armatures> data;
    std::shared_ptr<const dragonbones::Atlas> atlas;
    const Texture* page = nullptr;
    dragonbones::Playing playing;
    double timeScale = 1;
    /// This many seconds of its animation have played when the scene starts.
    double startTime = 0;
    /// It is in one of Creator's cache modes.
    bool isCached = false;
    FigureStyle style{.premultipliedAlpha = false, .isArmature = true};

    NodeTraits traits() const override { return {.type = "Armature"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readArmatureNode(const NodeReadContext& in);

}  // namespace quadshot
