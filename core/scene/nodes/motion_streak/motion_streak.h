#pragma once

#include <memory>
#include <vector>

#include "core/draw/blend.h"
#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"

namespace quadshot {

struct StreakMoment;

/// This is Creator's MotionStreak. Without a moment it is only counted: it ends the batch, and costs a draw call once
/// its node has moved.
struct MotionStreakProps : NodeProps {
    /// If there is a moment, its trail stays as it is, and moves with the node.
    std::shared_ptr<const StreakMoment> moment;
    /// Without a texture, the moment's trail is counted and not drawn.
    const Texture* texture = nullptr;
    Blend blend = straightAlpha;

    NodeTraits traits() const override { return {.type = "MotionStreak"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readMotionStreak(const NodeReadContext& in);

}  // namespace quadshot
