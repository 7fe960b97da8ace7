#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"
#include "core/scene/nodes/skeleton/figure_renderer.h"
#include "core/skeleton/dragonbones/dragon_bones.h"

namespace quadshot {

/// A DragonBones armature. It costs what it does in the engine, and changes no pixel.
struct ArmatureProps : NodeProps {
    static constexpr std::string_view notDrawn = "DragonBones is not drawn, but its draw calls are counted";

    Path file;
    Path atlasFile;
    std::shared_ptr<const dragonbones::Armatures> data;
    std::shared_ptr<const dragonbones::Atlas> atlas;
    const Texture* page = nullptr;
    dragonbones::Playing playing;
    double timeScale = 1;
    /// How many seconds of its animation have played when the scene starts.
    double startTime = 0;
    FigureStyle style{.premultipliedAlpha = false};

    NodeTraits traits() const override { return {.type = "Armature"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readArmatureNode(const NodeReadContext& in);

}  // namespace quadshot
