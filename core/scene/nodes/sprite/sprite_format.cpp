#include <fmt/core.h>

#include "core/scene/material_keys.h"
#include "core/scene/node_write_context.h"
#include "core/scene/nodes/sprite/sprite.h"

namespace quadshot {
namespace {

constexpr std::array<std::string_view, 3> fillTypeNames{"horizontal", "vertical", "radial"};

std::shared_ptr<const FramePolygon> readFramePolygon(const Value& value) {
    Fields fields(value);
    std::shared_ptr<const FramePolygon> polygon = readJsonPolygon(fields);
    fields.finish("framePolygon");
    return polygon;
}

JsonBuilder writePolygon(const FramePolygon& polygon) {
    std::vector<std::vector<int>> triangles;
    for (auto corner = polygon.triangles.begin(); corner != polygon.triangles.end(); corner += 3)
        triangles.emplace_back(corner, corner + 3);
    return JsonBuilder()
        .set("vertices", polygon.vertices)
        .set("verticesUV", polygon.texels)
        .set("triangles", triangles);
}

SpriteFrame readSpriteFrame(const NodeReadContext& in) {
    Fields& fields = in.fields;
    const std::optional<Value> named = fields.find("frame");
    if (named && fields.find("image")) named->fail(R"(a Sprite takes "image" or "frame", not both)");
    if (named) return in.assets.frame(*named);

    const Texture& texture = in.assets.texture(fields.need("image"));
    SpriteFrame frame{&texture, FrameLayout::untrimmed({0, 0, texture.size.vector().x, texture.size.vector().y})};
    const std::optional<Value> rect = fields.find("rect");
    if (rect) frame.layout = FrameLayout::untrimmed(rect->rect());
    frame.layout.rotated = fields.flag("rotated");
    fields.read("offset", frame.layout.offset, &Value::vec2);
    fields.read("sourceSize", frame.layout.sourceSize, &Value::extent);
    fields.read("polygon", frame.layout.polygon, readFramePolygon);
    if (rect)
        checkFrameBounds(
            frame, [&] { return rect->location(); }, in.assets.diagnostics());
    return frame;
}

std::shared_ptr<const Uniforms> readUniforms(const Value& value) {
    auto uniforms = std::make_shared<Uniforms>();
    for (const auto& [name, given] : value.entries()) {
        (*uniforms)[name] = given.json().isArray() ? given.listOf([](const Value& item) { return item.number(); })
                                                   : std::vector{given.number()};
    }
    return uniforms;
}

SpriteFill readFill(const Value& value) {
    Fields fields(value);
    SpriteFill fill;
    fill.type = static_cast<SpriteFill::Type>(fields.need("type").oneOf(fillTypeNames));
    fill.start = fields.number("start", 0);
    fill.range = fields.number("range", 1);
    fields.read("center", fill.center, &Value::vec2);
    fields.finish("fill");
    return fill;
}

}  // namespace

void readSprite(const NodeReadContext& in) {
    Fields& fields = in.fields;
    SpriteProps props;
    props.frame = readSpriteFrame(in);
    readFilter(in, *props.frame.texture);
    props.flipX = fields.flag("flipX");
    props.flipY = fields.flag("flipY");
    props.flipV = fields.flag("flipV");
    props.blend = readBlend(fields, normalBlend(props.frame.texture->premultiplied));
    props.shader = readShader(in);
    fields.read("uniforms", props.uniforms, readUniforms);
    fields.read("capInsets", props.capInsets, &Value::rect);
    props.packable = fields.flag("packable", true);
    props.tiled = fields.flag("tiled");
    fields.read("fill", props.fill, readFill);
    if (props.capInsets && props.drawsPolygon())
        fields.need("capInsets")
            .warn(Warning::IgnoredKey, R"(as in the engine, "capInsets" does nothing for a polygon frame)");
    in.node.transform.anchor = props.frame.layout.anchor.value_or(Vec2(0.5F));
    in.node.transform.contentSize = props.frame.layout.sourceSize;
    in.node.setProps(std::move(props));
}

void SpriteProps::write(NodeWriteContext& out) const {
    const FrameLayout& layout = frame.layout;
    out.set("image", out.scene.nameOf(*frame.texture))
        .set("rect", layout.rect)
        .setUnless("rotated", layout.rotated, false);
    out.setUnless("offset", layout.offset, Vec2(0)).setUnless("sourceSize", layout.sourceSize, layout.rect.size());
    if (layout.polygon) out.set("polygon", writePolygon(*layout.polygon));
    out.setUnless("flipX", flipX, false).setUnless("flipY", flipY, false).setUnless("flipV", flipV, false);
    out.set("capInsets", capInsets).setUnless("tiled", tiled, false).setUnless("packable", packable, true);
    if (fill) {
        out.set("fill", JsonBuilder()
                            .set("type", fillTypeNames.at(static_cast<std::size_t>(fill->type)))
                            .set("start", fill->start)
                            .set("range", fill->range)
                            .set("center", fill->center));
    }
    writeBlend(out, blend, normalBlend(frame.texture->premultiplied));
    writeShader(out, shader);
    if (uniforms) {
        JsonBuilder values;
        for (const auto& [name, numbers] : *uniforms) values.set(name, numbers);
        out.set("uniforms", values);
    }
    out.defaultTransform = {.anchor = Vec2(0.5F), .contentSize = layout.sourceSize};
}

}  // namespace quadshot
