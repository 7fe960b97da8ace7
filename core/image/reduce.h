#pragma once

#include "core/image/image.h"

namespace quadshot {

bool isOpaque(const Image& image);

/// Each pixel is the mean of a square of `factor` by `factor`. What is left at the right and the bottom is dropped.
Image shrunk(const Image& image, int factor);

/// Gives a box around the pixels of `part` that differ from those of `whole` under it. `part` lies at `place` on
/// `whole`, and so does the result.
PixelBox boxOfChanges(const Image& whole, const Image& part, PixelBox place);

/// Gives the box of what is drawn on a plain backdrop, with a margin. It is the whole frame unless that cuts off much.
PixelBox boxOfSubject(const Image& frame, Color clearColor);

}  // namespace quadshot
