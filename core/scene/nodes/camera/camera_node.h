#pragma once

#include "core/scene/camera.h"
#include "core/scene/node_read_context.h"

namespace quadshot {

struct CameraProps : NodeProps {
    Camera camera;
    /// The sky costs a draw call before all that the camera sees. Its picture is not drawn.
    bool showsSky = false;

    NodeTraits traits() const override { return {.type = "Camera"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readCamera(const NodeReadContext& in);

}  // namespace quadshot
