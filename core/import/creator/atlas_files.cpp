#include "core/import/creator/atlas_files.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::creator {
namespace {

std::string uuidMadeFrom(std::string_view seed) {
    const std::string first = fmt::format("{:016x}", stableHash(seed));
    const std::string second = fmt::format("{:016x}", stableHash(first + std::string(seed)));
    return fmt::format("{}-{}-4{}-8{}-{}", first.substr(0, 8), first.substr(8, 4), first.substr(13),
                       second.substr(1, 3), second.substr(4));
}

void setPackingKeys(Json& keys, int side) {
    keys.set("maxWidth", side);
    keys.set("maxHeight", side);
    keys.set("padding", 2);
    // Fonts and particles cannot be drawn from a frame that is turned.
    keys.set("allowRotation", false);
    keys.set("forceSquared", false);
    keys.set("powerOfTwo", false);
    keys.set("algorithm", "MaxRects");
    keys.set("format", "png");
    keys.set("quality", 80);
    // It would give transparent texels another colour, which shows at filtered edges.
    keys.set("contourBleed", false);
    keys.set("paddingBleed", true);
    keys.set("filterUnused", true);
}

Json creator2AtlasMeta(const std::string& uuid, const AtlasSettings& settings, bool namesImporter) {
    Json meta;
    meta.set("ver", namesImporter ? "1.2.5" : "1.2.1");
    meta.set("uuid", uuid);
    if (namesImporter) meta.set("importer", "auto-atlas");
    setPackingKeys(meta, settings.side);
    // A small page then joins the dynamic atlas, as its images did.
    meta.set("packable", true);
    meta.set("premultiplyAlpha", settings.premultiplied);
    meta.set("filterMode", settings.isNearest ? "point" : "bilinear");
    meta.set("platformSettings", Json::Object{});
    meta.set("subMetas", Json::Object{});
    return meta;
}

Json creator3AtlasMeta(const std::string& uuid, const AtlasSettings& settings) {
    Json sampler;
    for (const char* key : {"wrapModeS", "wrapModeT"}) sampler.set(key, "clamp-to-edge");
    for (const char* key : {"minfilter", "magfilter"}) sampler.set(key, settings.isNearest ? "nearest" : "linear");
    sampler.set("mipfilter", "none");
    sampler.set("anisotropy", 0);
    Json keys;
    setPackingKeys(keys, settings.side);
    keys.set("removeTextureInBundle", !settings.keepsImages);
    keys.set("removeImageInBundle", !settings.keepsImages);
    keys.set("removeSpriteAtlasInBundle", !settings.keepsImages);
    keys.set("compressSettings", Json::Object{});
    keys.set("textureSetting", std::move(sampler));
    Json meta;
    meta.set("ver", "1.0.8");
    meta.set("importer", "auto-atlas");
    meta.set("imported", true);
    meta.set("uuid", uuid);
    meta.set("files", Json::Array{Json(".json")});
    meta.set("subMetas", Json::Object{});
    meta.set("userData", std::move(keys));
    return meta;
}

}  // namespace

AtlasFiles makeAtlasFiles(const Json& imageMeta, std::string_view seed, const AtlasSettings& settings) {
    const std::string uuid = uuidMadeFrom(seed);
    const std::string text = "{\n    \"__type__\": \"cc.SpriteAtlas\"\n}";
    if (imageMeta.has("userData")) return {"auto-atlas.pac", text + "\n", creator3AtlasMeta(uuid, settings)};
    return {"AutoAtlas.pac", text, creator2AtlasMeta(uuid, settings, imageMeta.has("importer"))};
}

}  // namespace quadshot::creator
