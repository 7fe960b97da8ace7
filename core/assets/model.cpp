#include "core/assets/model.h"

#include <tiny_obj_loader.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot {

Model readModel(const Source& source, Diagnostics& /*diagnostics*/) {
    tinyobj::ObjReaderConfig config;
    config.triangulate = false;  // the engine makes fans
    config.vertex_color = false;
    tinyobj::ObjReader reader;
    if (!reader.ParseFromString(std::string(withoutByteOrderMark(source.bytes)), "", config)) {
        throw InputError({source.file}, "not a valid OBJ model: " + std::string(trimmed(reader.Error())));
    }

    const tinyobj::attrib_t& data = reader.GetAttrib();
    const auto corner = [&](const tinyobj::index_t& index) {
        const auto position = static_cast<std::size_t>(index.vertex_index);
        const auto uv = static_cast<std::size_t>(index.texcoord_index);
        const bool hasUv = index.texcoord_index >= 0;
        if (position >= data.vertices.size() / 3 || (hasUv && uv >= data.texcoords.size() / 2)) {
            throw InputError({source.file}, "a face names a vertex that the model lacks");
        }
        return Model::Corner{
            {data.vertices[3 * position], data.vertices[3 * position + 1], data.vertices[3 * position + 2]},
            hasUv ? Vec2(data.texcoords[2 * uv], data.texcoords[2 * uv + 1]) : Vec2(0)};
    };

    Model model;
    std::size_t total = 0;
    for (const tinyobj::shape_t& shape : reader.GetShapes()) {
        total += shape.mesh.indices.size() * 3;
        limits::vertices.check(total, {source.file});
        std::vector<Model::Corner> corners;
        std::size_t first = 0;
        for (const std::size_t sides : shape.mesh.num_face_vertices) {
            for (std::size_t i = 2; i < sides; ++i) {
                for (const std::size_t at : {first, first + i - 1, first + i})
                    corners.push_back(corner(shape.mesh.indices[at]));
            }
            first += sides;
        }
        if (!corners.empty()) model.meshes.push_back(std::move(corners));
    }
    if (model.meshes.empty()) throw InputError({source.file}, "not an OBJ model, or one with no faces");
    return model;
}

}  // namespace quadshot
