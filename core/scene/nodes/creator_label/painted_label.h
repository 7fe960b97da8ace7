#pragma once

#include "core/scene/geometry_context.h"
#include "core/scene/nodes/creator_label/label_fits.h"

namespace quadshot {

/// Finds the lines and the font size that the engine paints a system or TTF label with. `box` is the node's saved size.
FittedText fitPaintedText(const CreatorLabelProps& props, Vec2 box, const EngineProfile::Text& rules);

/// Makes one quad, with a texture of its own that is painted when it is first drawn.
Geometry paintedLabelGeometry(const CreatorLabelProps& props, Vec2 box, const GeometryContext& context, TextFit& fit);

}  // namespace quadshot
