#pragma once

#include "core/import/studio/instance.h"

namespace quadshot::studio {

/// The size that a node takes from its label, if it is such a node.
using SizeOfText = std::function<std::optional<Vec2>(NodeId)>;

/// Runs the layout pass for a frame of that size, and has the lists place their items.
void layOut(ui::Document& document, Vec2 frame, const SizeOfText& sizeOfText);

/// Of a view that scrolls: the size of the node that holds its children.
Vec2 innerSizeOf(const ui::Document& document, NodeId id);
/// Where the positions of the node's children are counted from, measured from its bottom left corner.
Vec2 originOfChildren(const ui::Document& document, NodeId id);
/// Sets each node's `base`, so that the document's own matrices are right. Call it after the last change.
void settleBases(ui::Document& document);

}  // namespace quadshot::studio
