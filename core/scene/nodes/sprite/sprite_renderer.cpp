#include "core/scene/nodes/sprite/sprite_renderer.h"

#include "core/scene/node_tree.h"

namespace quadshot {

Shape& SpriteShapes::turnTo(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    Shape& shape = byFrame.at(&frame);
    tree.setContentSize(id, shape.contentSize);
    if (frame.layout.anchor) tree.editPose(id).anchor = *frame.layout.anchor;
    return shape;
}

void SpriteRenderer::showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    if (show(shapes_.turnTo(tree, id, frame))) tree.structureChanged = true;
}

}  // namespace quadshot
