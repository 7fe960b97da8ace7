#pragma once

#include <optional>
#include <string>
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
    struct Mesh {
        /// Three a triangle.
        std::vector<Corner> corners;
        /// An index of `materialNames`. Nothing before the first usemtl.
        std::optional<std::size_t> material;
    };

    std::vector<Mesh> meshes;
    std::vector<std::string> materialNames;
    /// The .mtl files, relative to the model.
    std::vector<std::string> libraries;
};

/// Wavefront OBJ. As in Cocos2d-x, each `o`, `g` and `usemtl` starts a mesh.
Model readModel(const Source& source, Diagnostics& diagnostics);

struct ModelMaterial {
    std::string name;
    /// Its map_Kd. Empty if it has none.
    std::string image;
};

/// Wavefront MTL.
std::vector<ModelMaterial> readMaterialLibrary(const Source& source, Diagnostics& diagnostics);

}  // namespace quadshot
