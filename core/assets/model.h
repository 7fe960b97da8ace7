#pragma once

#include <vector>

#include "core/base/geometry.h"
#include "core/base/source.h"

namespace quadshot {

struct Model {
    struct Corner {
        Vec3 position;
        /// 0-1, from the image's bottom left.
        Vec2 uv;
    };
    /// Three corners a triangle.
    std::vector<std::vector<Corner>> meshes;
};

/// Wavefront OBJ. Materials are not read.
Model readModel(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
