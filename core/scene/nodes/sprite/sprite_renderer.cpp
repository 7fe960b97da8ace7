#include "core/scene/nodes/sprite/sprite_renderer.h"

#include "core/scene/node_tree.h"

namespace quadshot {

Geometry& SpriteGeometry::turnTo(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    Geometry& geometry = byFrame.at(&frame);
    tree.setContentSize(id, geometry.contentSize);
    if (frame.layout.anchor) tree.editTransform(id).anchor = *frame.layout.anchor;
    return geometry;
}

void SpriteRenderer::showFrame(NodeTree& tree, NodeId id, const SpriteFrame& frame) {
    shownFrame_ = &frame;
    if (show(frames_.turnTo(tree, id, frame))) tree.structureChanged = true;
}

}  // namespace quadshot
