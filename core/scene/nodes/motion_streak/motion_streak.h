#pragma once

#include <vector>

#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"

namespace quadshot {

/// Creator's MotionStreak, as far as counts go. It ends the batch, and costs a draw call once its node has moved.
struct MotionStreakProps : NodeProps {
    NodeTraits traits() const override { return {.type = "MotionStreak"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& /*out*/) const override {}
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readMotionStreak(const NodeReadContext& in);

}  // namespace quadshot
