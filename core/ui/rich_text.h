#pragma once

#include <functional>
#include <span>

#include "core/ui/document.h"

namespace quadshot::ui {

/// Gives the size that a Label of overflow none takes.
using MeasureLabel = std::function<Vec2(const Label& label)>;

/// Gives the node its size, and a child for each piece of text and each image, before its other children.
void layOutRichText(Document& document, NodeId id, const MeasureLabel& measure);

/// Does what a RichText of Creator 2 does once its node's colour has changed. Returns the nodes that took the colour.
std::span<const NodeId> passColorOn(Document& document, NodeId id);

}  // namespace quadshot::ui
