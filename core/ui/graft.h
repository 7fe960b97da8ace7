#pragma once

#include <span>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Copies a subtree of `from`, which may be the document itself, and returns the copy's root. That is outside the tree
/// until it is attached. References within the subtree lead to the copies.
NodeId copySubtree(Document& document, const Document& from, NodeId root);
/// Puts nodes that are outside the tree among the parent's children, from `index` on.
void attach(Document& document, std::span<const NodeId> nodes, NodeId parent, std::size_t index);
void detach(Document& document, std::span<const NodeId> nodes);
/// Clears each reference to a node that is no longer in the tree.
void dropDanglingReferences(Document& document);

/// The node and all below it, parents first.
std::vector<NodeId> subtreeOf(const Document& document, NodeId root);

}  // namespace quadshot::ui
