#pragma once

#include <memory>
#include <vector>

#include "core/draw/blend.h"
#include "core/scene/node_props.h"
#include "core/scene/node_read_context.h"
#include "core/scene/nodes/graphics/graphics_mesh.h"
#include "core/scene/shader_props.h"

namespace quadshot {

/// This is Creator's Graphics. As in the engine, neither its node's colour nor its opacity changes what it draws.
struct GraphicsProps : NodeProps {
    /// The mesh is null if nothing has been drawn into it.
    std::shared_ptr<const GraphicsMesh> mesh;
    /// Its colours are premultiplied before they are blended.
    Blend blend = premultipliedAlpha;
    ShaderProps shader;

    NodeTraits traits() const override { return {.type = "Graphics"}; }
    RendererFactory prepare(BuildContext& context) const override;
    void write(NodeWriteContext& out) const override;
    std::vector<const Texture*> packableTextures() const override { return {}; }
};

void readGraphics(const NodeReadContext& in);

}  // namespace quadshot
