#pragma once

#include "core/skeleton/figure.h"
#include "core/skeleton/keys.h"

namespace quadshot::spine {

// Each is named, because a using directive would make those that quadshot also has ambiguous.
using skeleton::Affine2;
using skeleton::angleOf;
using skeleton::angleWithCosine;
using skeleton::arrangeSlots;
using skeleton::Bezier;
using skeleton::BlendMode;
using skeleton::blendModeNames;
using skeleton::cross;
using skeleton::Curve;
using skeleton::Deform;
using skeleton::determinantOf;
using skeleton::direction;
using skeleton::Figure;
using skeleton::FigureVertex;
using skeleton::Index;
using skeleton::indexOf;
using skeleton::interpolate;
using skeleton::Key;
using skeleton::Keyed;
using skeleton::KeySpan;
using skeleton::lengthOf;
using skeleton::Matrix;
using skeleton::maxShifts;
using skeleton::namesOf;
using skeleton::none;
using skeleton::perpendicular;
using skeleton::Piece;
using skeleton::Point;
using skeleton::Rgb;
using skeleton::Rgba;
using skeleton::SlotShift;
using skeleton::spanAt;
using skeleton::turned;
using skeleton::wrapped;

}  // namespace quadshot::spine
