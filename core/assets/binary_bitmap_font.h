#pragma once

#include "core/assets/bitmap_font.h"

namespace quadshot {

/// BMFont's binary form, version 3. The source starts with "BMF". readBitmapFont() checks that the font is whole.
BitmapFont readBinaryBitmapFont(const Source& source);

}  // namespace quadshot
