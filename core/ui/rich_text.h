#pragma once

#include <functional>

#include "core/ui/document.h"

namespace quadshot::ui {

/// The size that a Label of overflow none takes.
using MeasureLabel = std::function<Vec2(const Label& label)>;

/// Gives the node its size, and a child for each piece of text and each image, before its other children.
void layOutRichText(Document& document, NodeId id, const MeasureLabel& measure);

}  // namespace quadshot::ui
