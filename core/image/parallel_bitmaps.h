#pragma once

#include <vector>

#include "core/image/image.h"

namespace quadshot {

/// Makes the pixels of these bitmaps on all cores. None may paint text, as fonts are shared, or have a source that is
/// yet to be made. A failure is thrown once all threads have ended.
void makeOnAllCores(std::vector<const Bitmap*> bitmaps);

}  // namespace quadshot
