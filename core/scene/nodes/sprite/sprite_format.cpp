#include <fmt/core.h>

#include "core/base/text.h"
#include "core/scene/nodes/node_types.h"

namespace quadshot {
namespace {

SpriteFrame readSpriteFrame(const NodeSource& source) {
    Fields& fields = source.fields;
    const std::optional<Value> named = fields.find("frame");
    if (named && fields.find("image")) named->fail(R"(a Sprite takes "image" or "frame", not both)");
    if (named) return source.assets.frame(*named);

    const Texture& texture = source.assets.texture(fields.need("image"));
    SpriteFrame frame{&texture, FrameLayout::untrimmed({0, 0, texture.size.vector().x, texture.size.vector().y})};
    const std::optional<Value> rect = fields.find("rect");
    if (rect) frame.layout = FrameLayout::untrimmed(rect->rect());
    frame.layout.rotated = fields.flag("rotated");
    fields.read("offset", frame.layout.offset, &Value::vec2);
    fields.read("sourceSize", frame.layout.sourceSize, &Value::extent);
    if (rect)
        checkFrameBounds(
            frame, [&] { return rect->location(); }, source.assets.diagnostics());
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
    using Type = SpriteFill::Type;
    Fields fields(value);
    SpriteFill fill;
    fill.type = fields.need("type").choice<Type>(
        {{"horizontal", Type::Horizontal}, {"vertical", Type::Vertical}, {"radial", Type::Radial}});
    fill.start = fields.number("start", 0);
    fill.range = fields.number("range", 1);
    fields.read("center", fill.center, &Value::vec2);
    fields.finish("fill");
    return fill;
}

void readFilter(const NodeSource& source, const Texture& texture) {
    if (const auto filter = source.fields.find("filter")) source.assets.setFilter(texture, filter->lookUp(filterNames));
}

}  // namespace

std::optional<Blend> readBlend(Fields& fields, Blend normal) {
    using enum BlendFactor;
    const std::optional<Value> value = fields.find("blend");
    if (!value) return std::nullopt;
    if (value->json().isText()) {
        return value->choice<Blend>({{"normal", normal},
                                     {"additive", {SrcAlpha, One}},
                                     {"multiply", {DstColor, OneMinusSrcAlpha}},
                                     {"screen", {One, OneMinusSrcColor}},
                                     {"none", noBlend}});
    }
    const std::vector<Value> factors = value->tuple(2, 2, "the name of a mode, or [source, destination]");
    const Blend blend{factors[0].lookUp(blendFactorNames), factors[1].lookUp(blendFactorNames)};
    if (blend.destination == SrcAlphaSaturate) factors[1].fail("SRC_ALPHA_SATURATE can only be the source factor");
    return blend;
}

std::shared_ptr<const Program> readProgram(const NodeSource& source) {
    const bool grey = source.fields.flag("grey");
    const std::optional<Value> shader = source.fields.find("shader");
    const std::optional<Value> material = source.fields.find("material");
    if (!grey && !shader && !material) return nullptr;

    Program program = grey ? Program::grey() : Program::sprite();
    if (shader) {
        Fields files(*shader);
        std::vector<std::string> names;
        const auto readStage = [&](const char* key, Source& stage) {
            const std::optional<Value> name = files.find(key);
            if (!name) return false;
            stage = *source.assets.read<Source>(*name, [](const Source& text, Diagnostics& /*none*/) { return text; });
            names.push_back(Path(stage.file).filename().string());
            return true;
        };
        program.customVertex = readStage("vertex", program.vertex);
        program.customFragment = readStage("fragment", program.fragment);
        if (names.empty()) files.need("fragment");
        files.finish("shader");
        program.name = joined(names, "+");
    }
    if (material) program.name = material->text();
    return std::make_shared<Program>(std::move(program));
}

void readSprite(const NodeSource& source) {
    Fields& fields = source.fields;
    SpriteProps props{readSpriteFrame(source)};
    readFilter(source, *props.frame.texture);
    props.flipX = fields.flag("flipX");
    props.flipY = fields.flag("flipY");
    props.blend = readBlend(fields, normalBlend(props.frame.texture->premultiplied));
    props.program = readProgram(source);
    fields.read("uniforms", props.uniforms, readUniforms);
    fields.read("capInsets", props.capInsets, &Value::rect);
    props.tiled = fields.flag("tiled");
    fields.read("fill", props.fill, readFill);
    source.node.transform.anchor = props.frame.layout.anchor.value_or(Vec2(0.5F));
    source.node.transform.contentSize = props.frame.layout.sourceSize;
    source.node.props = std::move(props);
}

void readSpriteBatch(const NodeSource& source) {
    const Texture& texture = source.assets.texture(source.fields.need("image"));
    readFilter(source, texture);
    source.node.props = SpriteBatchProps{&texture, readBlend(source.fields, normalBlend(texture.premultiplied))};
    source.node.wrapsChildren = true;
    source.node.isolatesChildren = true;
}

}  // namespace quadshot
