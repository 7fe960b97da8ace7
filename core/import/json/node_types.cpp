#include "core/import/json/node_types.h"

#include <fmt/core.h>
#include <glm/geometric.hpp>

namespace quadshot {
namespace {

void readPlainNode(const NodeSource& /*source*/) {}

LayerLook& readLayerBasics(const NodeSource& source) {
    Pose& pose = source.node.pose;
    pose.anchor = Vec2(0.5F);
    pose.contentSize = source.assets.scene().size.vector();
    pose.positionIsCorner = true;
    return source.node.look.emplace<LayerLook>(
        LayerLook{readBlend(source.fields, straightAlpha).value_or(straightAlpha)});
}

void readLayerColor(const NodeSource& source) {
    readLayerBasics(source);
    source.fields.read("color", source.node.color, &Value::color);  // here its alpha is the opacity
}

void readLayerGradient(const NodeSource& source) {
    LayerLook::Gradient& gradient = readLayerBasics(source).gradient.emplace(LayerLook::Gradient{});
    Color& start = source.node.color;
    source.fields.read("startColor", start, &Value::color);
    gradient.startAlpha = std::exchange(start.a, 255);
    source.fields.read("endColor", gradient.end, &Value::color);
    source.fields.read("vector", gradient.vector, &Value::vec2);
    if (gradient.vector == Vec2(0))
        source.fields.need("vector").fail("\"vector\" must have a direction, not be [0, 0]");
}

void readClippingNode(const NodeSource& source) {
    source.node.look = ClipLook{source.fields.flag("inverted"), source.fields.number("alphaThreshold", 1, 0, 1)};
    source.node.wrapsChildren = true;
    source.node.children.push_back(&source.readAttachment(source.fields.need("stencil"), "@stencil"));
}

void readClippingRectangle(const NodeSource& source) {
    source.node.look = ScissorLook{source.fields.need("region").rect()};
    source.node.wrapsChildren = true;
}

std::shared_ptr<const TileMap> loadTileMap(const Path& path, SceneAssets& assets) {
    const TilesetOpener open = [&](std::string_view name, const Place& namedAt) {
        return readFile(assets.store().locate(path.parent_path(), name, namedAt));
    };
    return assets.store().cached<TileMap>(path, assets.diagnostics(),
                                          [&](Diagnostics& own) { return readTileMap(readFile(path), open, own); });
}

void readTileMapNode(const NodeSource& source) {
    const auto map = loadTileMap(source.assets.locate(source.fields.need("file")), source.assets);
    source.node.pose.contentSize = map->cells.vector() * map->cellSize.vector();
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
        child.pose.position = Vec3(layer.offset * Vec2(1, -1), 0);
        child.look = TileLayerLook{map, index, textures};
    }
}

void readParticleSystem(const NodeSource& source) {
    const Value file = source.fields.need("file");
    const Path& path = source.assets.locate(file);
    const auto recipe = source.assets.read(file, readParticleRecipe);
    const std::optional<BlendFactor> from = blendFactorNumbered(recipe->blendSource);
    const std::optional<BlendFactor> onto = blendFactorNumbered(recipe->blendDestination);
    if (!from || !onto)
        throw InputError({path.string()}, fmt::format("{} is not a GL blend factor",
                                                      from ? recipe->blendDestination : recipe->blendSource));

    std::error_code ignored;
    const bool hasFile =
        !recipe->image.empty() && std::filesystem::exists(AssetStore::join(path.parent_path(), recipe->image), ignored);
    const Texture& texture = hasFile || recipe->embeddedImage.empty()
                                 ? source.assets.textureBeside(path, recipe->image)
                                 : source.assets.embeddedTexture(path, recipe->embeddedImage);
    ParticleLook look{recipe, &texture, {*from, *onto}};
    source.fields.read("seed", look.seed, &Value::bitMask);
    source.node.look = std::move(look);
}

void readSprite3D(const NodeSource& source) {
    MeshLook look{source.assets.read(source.fields.need("model"), readModel)};
    if (const auto image = source.fields.find("image")) look.texture = &source.assets.texture(*image);
    source.node.look = std::move(look);
}

void readRenderTexture(const NodeSource& source) {
    const Value given = source.fields.need("textureSize");
    const Size size = given.pixelSize();
    const Texture& target =
        source.assets.add({"(render texture)", size, nullptr, Texture::Origin::RenderTarget, true}, given.place());
    RenderTextureLook look{&target};
    source.fields.read("clearColor", look.clearColor, &Value::color);
    source.node.look = look;
    source.node.wrapsChildren = true;

    NodeDescription& content = source.addChild("@content", "Node");
    content.isAttachment = true;
    content.resetsTransform = true;
    if (const auto nodes = source.fields.find("content")) source.readChildren(*nodes, content);

    NodeDescription& sprite = source.addChild("@sprite", "Sprite");
    sprite.pose.anchor = Vec2(0.5F);
    sprite.pose.contentSize = size.vector();
    sprite.look =
        SpriteLook{.frame = {&target, FrameLayout::untrimmed({0, 0, size.vector().x, size.vector().y})}, .flipY = true};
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
    CameraLook look;
    fields.read("flag", look.flags, &Value::bitMask);
    look.depth = fields.number("depth", look.depth);
    fields.read("projection", look.orthographic, [](const Value& value) {
        return value.choice<bool>({{"perspective", false}, {"orthographic", true}});
    });
    look.fov = fields.number("fov", look.fov, 0.001F, 179.999F);
    fields.read("viewSize", look.viewSize, &Value::extent);
    if (look.viewSize && look.viewSize->x * look.viewSize->y == 0)
        fields.need("viewSize").fail("\"viewSize\" must have an area");
    const auto anyNumber = [](const Value& value) { return value.number(); };
    fields.read("near", look.near, anyNumber);
    fields.read("far", look.far, anyNumber);
    if (look.near && look.far && *look.far <= *look.near) fields.need("far").fail(R"("far" must be more than "near")");
    look.centered = fields.flag("centered");
    fields.read("viewport", look.viewport, &Value::rect);
    fields.read("clear", look.clear, readClear);
    if (const auto target = fields.find("lookAt")) {
        Vec3 position{};
        readPosition(fields, position);
        look.direction = target->vec2Or3(0) - position;
        if (look.direction->x == 0 && look.direction->z == 0)
            target->fail("a camera cannot look at itself, or straight up or down, as +y is up");
    }
    source.node.look = look;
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
