#pragma once

#include "core/scene/scene_assets.h"

namespace quadshot {

/// What the reader of a node type works with. It sets the node's look and the type's defaults; the keys that every node
/// has are read after it.
struct NodeSource {
    Fields& fields;
    NodeDescription& node;
    SceneAssets& assets;
    /// These read nodes that belong to this one without being among its "children". `step` is a name in paths.
    std::function<void(const Value& list, NodeDescription& holder)> readChildren;
    std::function<NodeDescription&(const Value& value, std::string_view step)> readAttachment;
    /// Gives the node a child that the file does not spell out.
    std::function<NodeDescription&(std::string name, std::string_view type)> addChild;
};

using NodeType = std::pair<std::string_view, void (*)(const NodeSource&)>;
std::span<const NodeType> nodeTypes();

// Readers that stand in files of their own.
void readSprite(const NodeSource& source);
void readSpriteBatch(const NodeSource& source);
void readDrawNode(const NodeSource& source);
void readLabel(const NodeSource& source);
void readCreatorLabel(const NodeSource& source);

/// "position" and "positionZ".
void readPosition(Fields& fields, Vec3& position);
/// "blend", where "normal" stands for `normal`.
std::optional<Blend> readBlend(Fields& fields, Blend normal);
/// "shader", "grey" and "material". Null for the default program.
std::shared_ptr<const Program> readProgram(const NodeSource& source);

}  // namespace quadshot
