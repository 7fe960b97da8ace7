#pragma once

#include <span>

#include "core/image/image.h"

namespace quadshot {

/// Makes the pixels of these bitmaps on all cores, each after the sources in its recipe. One without a recipe may share
/// a font with others, so it is made on this thread. A failure is thrown once all threads have ended.
void makeOnAllCores(std::span<const Bitmap* const> bitmaps);

}  // namespace quadshot
