#include "core/scene/scene_assets.h"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "core/assets/builtin_art.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/scene/packed_page_keys.h"

namespace quadshot {
namespace {

constexpr std::string_view targetPrefix = "target:";

ImageAsset imageOfArt(const BuiltinArt& art) {
    return {{.size = art.size, .alpha = Alpha::StraightUntilLoaded}, [&art] { return art.paint(); }};
}

auto findArt(std::string_view nameWithPrefix) {
    return std::ranges::find(builtinArt(), nameWithPrefix.substr(BuiltinArt::prefix.size()), &BuiltinArt::name);
}

}  // namespace

void checkFrameBounds(const SpriteFrame& frame, const std::function<SourceLocation()>& location,
                      Diagnostics& diagnostics) {
    const Rect& rect = frame.layout.rect;
    const Vec2 far = rect.origin() + (frame.layout.rotated ? Vec2(rect.height, rect.width) : rect.size());
    const Vec2 size = frame.texture->size.vector();
    if (frame.texture->repeats || (rect.x >= 0 && rect.y >= 0 && far.x <= size.x && far.y <= size.y)) return;
    diagnostics.warn(Warning::RectOutsideImage, location(),
                     fmt::format("the rect [{}, {}, {}, {}] reaches outside {}, which is {} x {}", rect.x, rect.y,
                                 rect.width, rect.height, frame.texture->name, size.x, size.y));
}

SceneDescription SceneAssets::takeScene() {
    SceneDescription rest;
    rest.file = scene_.file;
    rest.engine = scene_.engine;
    rest.platform = scene_.platform;
    rest.imageSources = scene_.imageSources;
    std::swap(rest, scene_);
    return rest;
}

const Path& SceneAssets::locate(const Value& name) {
    if (const auto known = located_.find(name.text()); known != located_.end()) return known->second;
    return located_[name.text()] = store_.locate(folder_, name.text(), name.location());
}

Texture& SceneAssets::add(Texture texture, const SourceLocation& location) {
    // Whatever its format, a texture is held here at four bytes for a pixel.
    limits::textureBytes.check(textureBytes_ += static_cast<double>(texture.size.area() * sizeof(Color)), location);
    Texture& added = scene_.textures.emplace_back(std::move(texture));
    return *(editable_[&added] = &added);
}

PackedPage& SceneAssets::add(PackedPage page, const SourceLocation& location) {
    limits::textureBytes.check(pageBytes_ += static_cast<double>(page.size.area() * sizeof(Color)), location);
    return scene_.packedPages.emplace_back(std::move(page));
}

void SceneAssets::countVertices(std::size_t count, const std::function<SourceLocation()>& location) {
    vertices_ += static_cast<double>(count);
    if (!limits::vertices.allows(vertices_)) limits::vertices.refuse(vertices_, location());
}

void SceneAssets::loadInto(Texture& texture, const ImageAsset& image, const ImageSource& source) const {
    const EngineProfile& engine = *scene_.engine;
    const Alpha alpha = image.header().alpha;
    const bool endsPremultiplied = alpha == Alpha::StraightUntilLoaded || alpha == Alpha::Premultiplied;
    const TextureForm form{
        .premultiplied = source.premultiply.value_or(engine.premultipliesImages && endsPremultiplied),
        .upright = engine.turnsImagesUpright,
        .pixelFormat = source.pixelFormat,
        .flipped = source.steps.flipY,
        .bled = source.steps.bleed};
    texture.size = image.size(form);
    texture.bitmap = image.bitmap(form);
    texture.premultiplied = form.premultiplied;
    texture.gpuBytes =
        source.compression != nullptr ? source.compression->bytesFor(texture.size) : image.gpuBytes(form);
}

Texture& SceneAssets::addImage(const std::string& key, const std::string& name, const ImageAsset& image) {
    const ImageHeader& header = image.header();
    if (!header.undecodedCompression.empty()) {
        diagnostics_.warn(
            Warning::UndecodedTexture, {scene_.file},
            fmt::format("{} is drawn as a chequerboard, as quadshot cannot decode {}; its counts are exact",
                        inQuotes(name), header.undecodedCompression));
    }
    Texture texture{.name = name, .size = header.size, .packable = !header.gpuBytes};
    loadInto(texture, image, {});
    return *(byIdentity_[key] = &add(std::move(texture), {scene_.file}));
}

std::string SceneAssets::takeName(const Path& path) {
    std::string name = path.filename().string();
    if (textureNames_.insert(name).second) return name;
    return store_.files().entryPath(path).lexically_proximate(store_.files().realPath(folder_)).string();
}

Texture& SceneAssets::addTarget(const std::string& name, Size size, const SourceLocation& location) {
    checkImageSize(size, location);
    Texture& texture = add({.name = name, .size = size, .origin = Texture::Origin::CameraTarget}, location);
    scene_.imageSources[&texture] = {};
    return *(byIdentity_[name] = &texture);
}

Texture& SceneAssets::targetTextureAt(const Path& path, Size size) {
    Texture*& known = targets_[path];
    if (known == nullptr)
        known = &addTarget(std::string(targetPrefix) + takeName(path), size, {path.string() + ".meta"});
    return *known;
}

Texture& SceneAssets::targetTexture(const Value& name) {
    const auto known = byIdentity_.find(name.text());
    if (!name.text().starts_with(targetPrefix) || known == byIdentity_.end())
        name.fail("no target texture " + inQuotes(name.text()) + R"(: "textures" must give "target:NAME" a "size")");
    return *known->second;
}

Texture& SceneAssets::textureAt(const Path& path) {
    Texture*& known = bySpelling_[path];
    if (known != nullptr) return *known;
    const std::string key = store_.files().realPath(path).string();
    if (byIdentity_.contains(key)) return *(known = byIdentity_[key]);
    known = &addImage(key, takeName(path), *store_.image(path));
    scene_.imageSources[known].file = path;
    return *known;
}

Texture& SceneAssets::texture(const Value& name) {
    const std::string& text = name.text();
    if (text.starts_with(targetPrefix)) return targetTexture(name);
    if (!text.starts_with(BuiltinArt::prefix)) return textureAt(locate(name));
    const auto art = findArt(text);
    if (art == builtinArt().end()) name.fail("no built-in image " + inQuotes(text));
    return standIn(*art);
}

Texture& SceneAssets::standIn(const BuiltinArt& art) {
    const std::string name = std::string(BuiltinArt::prefix).append(art.name);
    if (byIdentity_.contains(name)) return *byIdentity_[name];
    Texture& texture = addImage(name, name, imageOfArt(art));
    scene_.imageSources[&texture] = {};
    return texture;
}

void SceneAssets::setPremultiplied(Texture& texture, bool premultiplied) {
    ImageSource& source = scene_.imageSources.at(&texture);
    source.premultiply = premultiplied;
    loadInto(texture, *store_.image(source.file), source);
}

void SceneAssets::setPixelFormat(Texture& texture, PixelFormat format) {
    ImageSource& source = scene_.imageSources.at(&texture);
    source.pixelFormat = format;
    loadInto(texture, *store_.image(source.file), source);
}

void SceneAssets::setCompression(Texture& texture, const TextureCompression& compression) {
    scene_.imageSources.at(&texture).compression = &compression;
    texture.gpuBytes = compression.bytesFor(texture.size);
    texture.packable = false;
}

void SceneAssets::setImportSteps(Texture& texture, ImportSteps steps) {
    ImageSource& source = scene_.imageSources.at(&texture);
    source.steps = steps;
    if (source.file.empty()) return loadInto(texture, imageOfArt(*findArt(texture.name)), source);
    loadInto(texture, *store_.image(source.file), source);
}

Texture& SceneAssets::textureBeside(const Path& owner, std::string_view name) {
    return textureAt(store_.locate(owner.parent_path(), name, {owner.string()}));
}

Texture& SceneAssets::embeddedTexture(const Path& owner, const EmbeddedImage& image) {
    const std::string key = store_.files().realPath(owner).string();
    if (byIdentity_.contains(key)) return *byIdentity_[key];
    return addImage(key, owner.filename().string(), ImageAsset::fromBytes({owner.string(), image.unpack()}));
}

void SceneAssets::configureTexture(const std::string& name, const Value& settings) {
    Json spelt(name);
    spelt.position = settings.json().position;
    const Value image(spelt, settings.context(), "textures");
    Fields fields(settings);
    const bool isTarget = name.starts_with(targetPrefix);
    Texture& target = isTarget ? addTarget(name, fields.need("size").pixelSize(), settings.location()) : texture(image);
    fields.read("filter", target.filter, [](const Value& value) { return value.lookUp(filterNames); });
    fields.read("repeat", target.repeats, &Value::boolean);
    if (isTarget) return fields.finish("target texture");
    fields.read("packable", target.packable, &Value::boolean);
    if (const std::optional<int> page = readAtlasPage(fields)) scene_.atlasPages[&target] = *page;
    if (const auto premultiply = fields.find("premultiply")) {
        locate(image);  // A stand-in has no file.
        setPremultiplied(target, premultiply->boolean());
    }
    if (const auto format = fields.find("pixelFormat")) {
        locate(image);
        setPixelFormat(target, format->lookUp(pixelFormatNames));
        settledFormats_.insert(&target);
    }
    if (const TextureCompression* compression = readCompression(fields)) setCompression(target, *compression);
    const ImportSteps steps{.bleed = fields.flag("bleed"), .flipY = fields.flag("flipY")};
    if (steps.bleed || steps.flipY) setImportSteps(target, steps);
    fields.finish("texture");
}

void SceneAssets::addPage(const SheetPage& page, const Path& sheet, const Value& namedAt) {
    Texture& image = textureBeside(sheet, page.image);
    const bool isFirstSheet = settledFormats_.insert(&image).second;
    if (isFirstSheet && page.pixelFormat && scene_.engine->convertsSheetImages)
        setPixelFormat(image, *page.pixelFormat);
    for (const auto& [frameName, layout] : page.frames) {
        const auto [entry, isNew] = frames_.try_emplace(frameName);
        if (isNew) {
            SpriteFrame frame{&image, layout};
            if (!scene_.engine->drawsPolygonFrames) frame.layout.polygon = nullptr;
            entry->second = &keep(frame);
            checkFrameBounds(
                *entry->second, [&] { return SourceLocation{sheet.string()}; }, diagnostics_);
        } else if (entry->second->texture != &image) {
            namedAt.warn(Warning::DuplicateFrame,
                         "frame " + inQuotes(frameName) + " is in an earlier atlas too, whose frame is the one used");
        }
    }
}

void SceneAssets::addAtlas(const Value& name) {
    // The sheets of a multipack name each other.
    for (std::deque<Path> waiting{locate(name)}; !waiting.empty(); waiting.pop_front()) {
        const Path& path = waiting.front();
        if (!addedSheets_.insert(store_.files().entryPath(path)).second) continue;
        const bool isJson = lowerCase(path.extension().string()) == ".json";
        const auto sheet = store_.read(path, isJson ? readJsonSheet : readPlistSheet, diagnostics_);
        atlasNames_.push_back(path.filename().string());
        for (const SheetPage& page : sheet->pages) addPage(page, path, name);
        for (const std::string& related : sheet->relatedSheets) {
            // A scene need not have all the sheets of a multipack. Using a frame of an absent one is an error.
            const Path file = store_.files().join(path.parent_path(), related);
            store_.requireInsideRoot(file, {path.string()});
            if (store_.files().exists(file))
                waiting.push_back(store_.locate(path.parent_path(), related, {path.string()}));
        }
    }
}

const SpriteFrame& SceneAssets::frame(const Value& name) const {
    if (const auto found = frames_.find(name.text()); found != frames_.end()) return *found->second;
    if (expectsMissingFrames_) throw FollowOnError(name.location(), "no frame " + inQuotes(name.text()));
    if (atlasNames_.empty()) name.fail("no frame " + inQuotes(name.text()) + ": the scene lists no \"atlases\"");
    std::vector<std::string_view> names;
    for (const auto& entry : frames_) names.emplace_back(entry.first);
    name.fail(fmt::format("no frame {} in {}{}", inQuotes(name.text()), shortened(joined(atlasNames_, ", ")),
                          didYouMean(name.text(), names)));
}

PagedFont SceneAssets::bitmapFont(const Path& path) {
    if (const auto known = bitmapFonts_.find(path); known != bitmapFonts_.end()) return known->second;
    PagedFont font{path, store_.read(path, readBitmapFont, diagnostics_), {}};
    for (const std::string& page : font.metrics->pages) font.pages.push_back(&textureBeside(path, page));
    return bitmapFonts_[path] = font;
}

PagedFont SceneAssets::bitmapFont(const Path& path, const Texture& page) {
    return {path, store_.read(path, readBitmapFont, diagnostics_), {&page}};
}

}  // namespace quadshot
