#include "core/scene/nodes/node_types.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace quadshot {
namespace {

void readPlainNode(const NodeSource& /*source*/) {}

LayerProps& readLayerBasics(const NodeSource& source) {
    Transform& transform = source.node.transform;
    transform.anchor = Vec2(0.5F);
    transform.contentSize = source.assets.scene().size.vector();
    transform.positionIsCorner = true;
    return source.node.props.emplace<LayerProps>(
        LayerProps{readBlend(source.fields, straightAlpha).value_or(straightAlpha)});
}

void readLayerColor(const NodeSource& source) {
    readLayerBasics(source);
    source.fields.read("color", source.node.color, &Value::color);  // here its alpha is the opacity
}

void readLayerGradient(const NodeSource& source) {
    LayerProps::Gradient& gradient = readLayerBasics(source).gradient.emplace(LayerProps::Gradient{});
    Color& start = source.node.color;
    source.fields.read("startColor", start, &Value::color);
    gradient.startAlpha = std::exchange(start.a, 255);
    source.fields.read("endColor", gradient.end, &Value::color);
    source.fields.read("vector", gradient.vector, &Value::vec2);
    if (gradient.vector == Vec2(0))
        source.fields.need("vector").fail("\"vector\" must have a direction, not be [0, 0]");
}

void readClippingNode(const NodeSource& source) {
    source.node.props = ClipProps{source.fields.flag("inverted"), source.fields.number("alphaThreshold", 1, 0, 1)};
    source.node.wrapsChildren = true;
    source.node.children.push_back(&source.readAttachment(source.fields.need("stencil"), "@stencil"));
}

void readClippingRectangle(const NodeSource& source) {
    source.node.props = ScissorProps{source.fields.need("region").rect()};
    source.node.wrapsChildren = true;
}

std::shared_ptr<const TileMap> loadTileMap(const Path& path, SceneAssets& assets) {
    const TilesetOpener open = [&](std::string_view name, const SourceLocation& namedAt) {
        return assets.store().files().read(assets.store().locate(path.parent_path(), name, namedAt));
    };
    return assets.store().cached<TileMap>(path, assets.diagnostics(), [&](Diagnostics& own) {
        return readTileMap(assets.store().files().read(path), open, own);
    });
}

void readTileMapNode(const NodeSource& source) {
    const auto map = loadTileMap(source.assets.locate(source.fields.need("file")), source.assets);
    source.node.transform.contentSize = map->cells.vector() * map->cellSize.vector();
    std::vector<const Texture*> textures(map->tilesets.size());
    for (std::size_t index = 0; index < map->layers.size(); ++index) {
        const TileLayer& layer = map->layers[index];
        if (!layer.visible) continue;
        source.assets.countVertices(4 * layer.tiles.size(), source.fields.object());
        for (const Tile& tile : layer.tiles) {
            const std::size_t used = map->tilesetOf(tile);
            if (textures[used] != nullptr) continue;
            textures[used] = &source.assets.textureBeside(map->tilesets[used].file, map->tilesets[used].image);
            source.assets.setFilter(*textures[used], Filter::Nearest);
        }
        NodeDescription& child = source.addChild(layer.name, "TileLayer");
        child.transform.position = Vec3(layer.offset * Vec2(1, -1), 0);
        child.props = TileLayerProps{map, index, textures};
    }
}

void readParticleSystem(const NodeSource& source) {
    const Value file = source.fields.need("file");
    const Path& path = source.assets.locate(file);
    const auto config = source.assets.read(file, readParticleConfig);
    const std::optional<BlendFactor> from = blendFactorNumbered(config->blendSource);
    const std::optional<BlendFactor> onto = blendFactorNumbered(config->blendDestination);
    if (!from || !onto)
        throw InputError({path.string()}, fmt::format("{} is not a GL blend factor",
                                                      from ? config->blendDestination : config->blendSource));

    const bool hasFile =
        !config->image.empty() &&
        source.assets.store().files().exists(source.assets.store().files().join(path.parent_path(), config->image));
    const Texture& texture = hasFile || config->embeddedImage.empty()
                                 ? source.assets.textureBeside(path, config->image)
                                 : source.assets.embeddedTexture(path, config->embeddedImage);
    ParticleProps props{config, &texture, {*from, *onto}};
    source.fields.read("seed", props.seed, &Value::bitMask);
    source.node.props = std::move(props);
}

void readSprite3D(const NodeSource& source) {
    MeshProps props{source.assets.read(source.fields.need("model"), readModel)};
    if (const auto image = source.fields.find("image")) props.texture = &source.assets.texture(*image);
    source.node.props = std::move(props);
}

void readRenderTexture(const NodeSource& source) {
    const Value given = source.fields.need("textureSize");
    const Size size = given.pixelSize();
    const Texture& target =
        source.assets.add({"(render texture)", size, nullptr, Texture::Origin::RenderTarget, true}, given.location());
    RenderTextureProps props{&target};
    source.fields.read("clearColor", props.clearColor, &Value::color);
    source.node.props = props;
    source.node.wrapsChildren = true;

    NodeDescription& content = source.addChild("@content", "Node");
    content.isAttachment = true;
    content.resetsTransform = true;
    if (const auto nodes = source.fields.find("content")) source.readChildren(*nodes, content);

    NodeDescription& sprite = source.addChild("@sprite", "Sprite");
    sprite.transform.anchor = Vec2(0.5F);
    sprite.transform.contentSize = size.vector();
    sprite.props = SpriteProps{.frame = {&target, FrameLayout::untrimmed({0, 0, size.vector().x, size.vector().y})},
                               .flipY = true};
}

Clear readClear(const Value& value) {
    Fields fields(value);
    Clear clear{{}, fields.flag("depth"), fields.flag("stencil")};
    fields.read("color", clear.color, &Value::color);
    fields.finish("clear");
    return clear;
}

void readCamera(const NodeSource& source) {
    Fields& fields = source.fields;
    CameraProps props;
    fields.read("flag", props.flags, &Value::bitMask);
    props.depth = fields.number("depth", props.depth);
    fields.read("projection", props.orthographic, [](const Value& value) {
        return value.choice<bool>({{"perspective", false}, {"orthographic", true}});
    });
    props.fov = fields.number("fov", props.fov, 0.001F, 179.999F);
    fields.read("viewSize", props.viewSize, &Value::extent);
    if (props.viewSize && props.viewSize->x * props.viewSize->y == 0)
        fields.need("viewSize").fail("\"viewSize\" must have an area");
    const auto anyNumber = [](const Value& value) { return value.number(); };
    fields.read("near", props.near, anyNumber);
    fields.read("far", props.far, anyNumber);
    if (props.near && props.far && *props.far <= *props.near)
        fields.need("far").fail(R"("far" must be more than "near")");
    props.centered = fields.flag("centered");
    fields.read("viewport", props.viewport, &Value::rect);
    fields.read("clear", props.clear, readClear);
    if (const auto target = fields.find("lookAt")) {
        Vec3 position{};
        readPosition(fields, position);
        props.direction = target->vec2Or3(0) - position;
        if (props.direction->x == 0 && props.direction->z == 0)
            target->fail("a camera cannot look at itself, or straight up or down, as +y is up");
    }
    source.node.props = props;
}

constexpr auto allNodeTypes = std::to_array<NodeType>({
    {"Node", readPlainNode},
    {"Sprite", readSprite},
    {"SpriteBatchNode", readSpriteBatch},
    {"LayerColor", readLayerColor},
    {"LayerGradient", readLayerGradient},
    {"DrawNode", readDrawNode},
    {"ClippingNode", readClippingNode},
    {"ClippingRectangleNode", readClippingRectangle},
    {"Label", readLabel},
    {"CreatorLabel", readCreatorLabel},
    {"TileMap", readTileMapNode},
    {"ParticleSystem", readParticleSystem},
    {"Sprite3D", readSprite3D},
    {"RenderTexture", readRenderTexture},
    {"Camera", readCamera},
});

}  // namespace

std::span<const NodeType> nodeTypes() {
    return allNodeTypes;
}

void readPosition(Fields& fields, Vec3& position) {
    if (const auto given = fields.find("position")) position = given->vec2Or3(0);
    position.z = fields.number("positionZ", position.z);
}

}  // namespace quadshot
