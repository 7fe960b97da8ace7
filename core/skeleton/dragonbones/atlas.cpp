#include "core/skeleton/dragonbones/part_reader.h"

namespace quadshot::dragonbones {

Atlas readAtlas(const Source& source, Diagnostics& diagnostics) {
    const Json root = parseJson(source, diagnostics);
    if (!root["SubTexture"].isArray())
        throw InputError({source.file, root.position},
                         R"(it has no list "SubTexture", so it is not a DragonBones atlas)");
    const double scale = numberOf(root["scale"], 1);
    Atlas atlas{root["imagePath"].text(), scale > 0 ? 1 / scale : 1};
    for (const Json& json : root["SubTexture"].items()) {
        Atlas::Picture picture{.corner = pointOf(json, "x", "y"),
                               .size = pointOf(json, "width", "height"),
                               .frameCorner = pointOf(json, "frameX", "frameY"),
                               .frameSize = pointOf(json, "frameWidth", "frameHeight"),
                               .isRotated = flagOf(json["rotated"], false)};
        if (picture.frameSize.x <= 0 || picture.frameSize.y <= 0) {
            picture.frameCorner = {};
            picture.frameSize = picture.isRotated ? Point(picture.size.y, picture.size.x) : picture.size;
        }
        atlas.pictures.emplace(json["name"].text(), picture);
    }
    return atlas;
}

}  // namespace quadshot::dragonbones
