#pragma once

#include <deque>
#include <memory>
#include <variant>

#include "core/draw/engines/cocos2dx3.h"
#include "core/import/settings.h"
#include "core/runtime/action_reader.h"
#include "core/runtime/director.h"
#include "core/scene/nodes/clipping/clipping.h"
#include "core/scene/nodes/creator_label/creator_label.h"
#include "core/scene/nodes/draw_node/draw_node.h"
#include "core/scene/nodes/layer/layer.h"
#include "core/scene/nodes/particles/particles.h"
#include "core/scene/nodes/render_texture/render_texture.h"
#include "core/scene/nodes/sprite3d/sprite3d.h"
#include "core/scene/nodes/sprite_batch/sprite_batch.h"
#include "core/scene/nodes/tile_map/tile_layer.h"

namespace quadshot {

using NodeProps = std::variant<std::monostate, SpriteProps, SpriteBatchProps, LayerProps, DrawNodeProps, ClipProps,
                               ScissorProps, LabelProps, CreatorLabelProps, TileLayerProps, ParticleProps, MeshProps,
                               RenderTextureProps, CameraProps>;

struct Repetition {
    int count = 1;
    int columns = 1;
    Vec2 step{};
    Vec2 rowStep{};

    Vec2 offsetOf(int copy) const {
        const int row = copy / columns;
        return static_cast<float>(copy % columns) * step + static_cast<float>(row) * rowStep;
    }
};

/// What most nodes do without, kept apart so that they stay small.
struct NodeExtras {
    std::vector<std::unique_ptr<Action>> actions;
    /// Those that its actions can show.
    std::vector<const SpriteFrame*> frames;
    std::vector<Component> components;
    std::optional<Budget> budget;
    /// Why the node lacks something that the engine would draw; empty if it does not.
    std::string skipped;
};

/// A node as it is written, with every default and reference resolved. Copies and users of a template share one.
struct NodeDescription : NodeTraits {
    Transform transform;
    Color color;
    bool visible = true;
    bool layered = false;
    std::optional<std::uint32_t> cameraMask;
    Repetition repeat;
    NodeProps props;
    std::unique_ptr<NodeExtras> extras;
    std::vector<NodeDescription*> children;
    /// How many nodes of the built tree it describes.
    double instances = 0;
    /// How deep the deepest of them lies, from 1.
    int depth = 1;

    NodeExtras& extra() { return extras ? *extras : *(extras = std::make_unique<NodeExtras>()); }
};

/// For a node of a tree that buildScene() made.
inline const NodeDescription& descriptionOf(const Node& node) {
    return static_cast<const NodeDescription&>(*node.traits);
}

/// A scene file, validated and within the limits. Nothing in it moves when it is moved.
struct SceneDescription {
    std::string file;
    Size size;
    const EngineProfile* engine = &cocos2dxProfile;
    Playback playback;
    bool hasDefaultCamera = true;
    Settings settings;

    const NodeDescription* root = nullptr;
    std::map<int, const NodeDescription*> switches;
    const NodeDescription* notification = nullptr;
    std::size_t nodeCount = 0;

    std::vector<std::unique_ptr<NodeDescription>> nodes;
    std::deque<Texture> textures;
    std::deque<SpriteFrame> frames;
};

}  // namespace quadshot
