#pragma once

#include "core/draw/draw_list.h"

namespace quadshot {

/// Makes the pixels of every texture that the list shows. Painting it then reads no file and no font.
void makeTexturePixels(const DrawList& list);

}  // namespace quadshot
