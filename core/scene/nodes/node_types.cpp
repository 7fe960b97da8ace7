#include "core/scene/nodes/node_types.h"

#include <array>

#include "core/scene/nodes/camera/camera_node.h"
#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/creator_particles/creator_particles.h"
#include "core/scene/nodes/creator_tile_layer/creator_tile_layer.h"
#include "core/scene/nodes/draw_node/draw_node.h"
#include "core/scene/nodes/graphics/graphics.h"
#include "core/scene/nodes/label/label.h"
#include "core/scene/nodes/layer/layer.h"
#include "core/scene/nodes/motion_streak/motion_streak.h"
#include "core/scene/nodes/particles/particles.h"
#include "core/scene/nodes/render_texture/render_texture.h"
#include "core/scene/nodes/skeleton/armature.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/scene/nodes/sprite/sprite.h"
#include "core/scene/nodes/sprite3d/sprite3d.h"
#include "core/scene/nodes/sprite_batch/sprite_batch.h"
#include "core/scene/nodes/tile_map/tile_map_node.h"

namespace quadshot {

std::span<const NodeType> nodeTypes() {
    static constexpr auto types = std::to_array<NodeType>({
        {"Node", [](const NodeReadContext& /*in*/) {}},
        {"Sprite", readSprite},
        {"SpriteBatchNode", readSpriteBatch},
        {"LayerColor", readLayerColor},
        {"LayerGradient", readLayerGradient},
        {"DrawNode", readDrawNode},
        {"Graphics", readGraphics},
        {"ClippingNode", readClippingNode},
        {"ClippingRectangleNode", readClippingRectangle},
        {"Label", readLabel},
        {"CreatorLabel", readCreatorLabel},
        {"TileMap", readTileMapNode},
        {"ParticleSystem", readParticleSystem},
        {"Skeleton", readSkeletonNode},
        {"Armature", readArmatureNode},
        {"CreatorParticles", readCreatorParticles},
        {"CreatorTileLayer", readCreatorTileLayer},
        {"MotionStreak", readMotionStreak},
        {"Sprite3D", readSprite3D},
        {"RenderTexture", readRenderTexture},
        {"Camera", readCamera},
    });
    return types;
}

}  // namespace quadshot
