#pragma once

#include "core/base/fields.h"
#include "core/scene/scene_assets.h"

namespace quadshot {

/// What the reader of a node type works with. It sets the node's props and the type's defaults; the keys that every
/// node has are read after it.
struct NodeReadContext {
    Fields& fields;
    NodeDescription& node;
    SceneAssets& assets;
    /// These read nodes that belong to this one without being among its "children". `step` is a name in paths.
    std::function<void(const Value& list, NodeDescription& holder)> readChildren;
    std::function<NodeDescription&(const Value& value, std::string_view step)> readAttachment;
    /// Gives the node a child that the file does not spell out.
    std::function<NodeDescription&(std::string name)> addChild;
};

/// "position" and "positionZ".
inline void readPosition(Fields& fields, Vec3& position) {
    if (const auto given = fields.find("position")) position = given->vec2Or3(0);
    position.z = fields.number("positionZ", position.z);
}

}  // namespace quadshot
