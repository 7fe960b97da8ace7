#pragma once

#include "core/base/source.h"
#include "core/image/image.h"

namespace quadshot {

/// A chequerboard. One of its colours comes from the file's bytes, so that a golden notices a changed texture.
Image standInForTexture(const Source& source, Size size);

}  // namespace quadshot
