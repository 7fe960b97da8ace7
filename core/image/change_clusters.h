#pragma once

#include <cstddef>
#include <vector>

#include "core/image/image.h"

namespace quadshot {

/// Boxes around the groups of pixels that paintDifference() marked as beyond the tolerance, from the top down.
/// Groups are joined over wider gaps until there are at most `max`, which is not 0.
std::vector<PixelBox> findChangeClusters(const Image& difference, std::size_t max);

}  // namespace quadshot
