#include "core/scene/packed_page_keys.h"

#include <vector>

#include "core/base/limits.h"
#include "core/draw/dynamic_atlas.h"

namespace quadshot {
namespace {

std::pair<const Texture*, PackedFrame> readPackedFrame(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    const auto pixels = [](const Value& number) { return number.integer(0, static_cast<int>(limits::imageSide.max)); };
    const Texture& texture = assets.texture(fields.need("image"));
    if (!texture.bitmap) fields.need("image").fail("a camera's target cannot be packed");
    const std::vector<Value> rect = fields.need("rect").tuple(4, 4, "[x, y, width, height]");
    const std::vector<Value> at = fields.need("at").tuple(2, 2, "[x, y]");
    const glm::ivec2 corner(pixels(rect[0]), pixels(rect[1]));
    const PackedFrame frame{.texels = {corner.x, corner.y, corner.x + pixels(rect[2]), corner.y + pixels(rect[3])},
                            .at = {pixels(at[0]), pixels(at[1])},
                            .isTurned = fields.flag("rotated")};
    fields.finish("packedFrame");
    return {&texture, frame};
}

}  // namespace

std::optional<int> readAtlasPage(Fields& fields) {
    std::optional<int> page;
    fields.read("atlasPage", page, [](const Value& number) { return number.integer(0, DynamicAtlas::lastPage); });
    return page;
}

const TextureCompression* readCompression(Fields& fields) {
    const std::optional<Value> name = fields.find("compression");
    if (!name) return nullptr;
    std::vector<std::string_view> names;
    for (const TextureCompression& each : TextureCompression::all()) names.push_back(each.name);
    return &TextureCompression::all()[name->oneOf(names)];
}

PackedPage readPackedPage(const Value& value, SceneAssets& assets) {
    Fields fields(value);
    PackedPage page{.name = fields.need("name").text(), .size = fields.need("size").pixelSize()};
    fields.read("filter", page.filter, [](const Value& name) { return name.lookUp(filterNames); });
    page.premultiplied = fields.flag("premultiply");
    page.packable = fields.flag("packable");
    page.atlasPage = readAtlasPage(fields);
    page.compression = readCompression(fields);
    const std::vector<Value> frames = fields.list("frames");
    limits::autoAtlasFrames.check(frames.size(), value.location());
    for (const Value& frame : frames) page.frames.push_back(readPackedFrame(frame, assets));
    fields.finish("packedPage");
    return page;
}

JsonBuilder writePackedPage(const PackedPage& page, const NodeWriteContext::Scene& scene) {
    std::vector<JsonBuilder> frames;
    for (const auto& [texture, frame] : page.frames) {
        const PixelBox& box = frame.texels;
        frames.emplace_back()
            .set("image", scene.nameOf(*texture))
            .set("rect", std::vector{box.x0, box.y0, box.width(), box.height()})
            .set("at", Vec2(frame.at))
            .setUnless("rotated", frame.isTurned, false);
    }
    JsonBuilder out;
    out.set("name", page.name).set("size", page.size);
    if (page.filter == Filter::Nearest) out.set("filter", "nearest");
    out.setUnless("premultiply", page.premultiplied, false).setUnless("packable", page.packable, false);
    if (page.compression != nullptr) out.set("compression", page.compression->name);
    return out.set("atlasPage", page.atlasPage).set("frames", frames);
}

}  // namespace quadshot
