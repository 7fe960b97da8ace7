#include "core/import/creator3/assets.h"

#include <array>

#include "core/base/text.h"
#include "core/import/creator/compression_presets.h"
#include "core/import/creator3/clip_reader.h"

namespace quadshot::creator3 {
namespace {

using creator::Asset;

constexpr std::string_view frameSuffix = "@f9941";
constexpr std::string_view textureSuffix = "@6c48a";

/// The editor's art looks as in Creator 2, but has other uuids and some other 9-slice caps.
struct BuiltinImage {
    std::string_view name;
    std::string_view uuid;
    Size caps{};
};

constexpr auto builtinImages = std::to_array<BuiltinImage>({
    {"btn_normal", "20835ba4-6145-4fbc-a58a-051ce700aa3e", {12, 12}},
    {"btn_disabled", "951249e0-9f16-456d-8b85-a6ca954da16b", {12, 12}},
    {"btn_pressed", "544e49d6-3f05-4fa8-9a9e-091f98fc2ce8", {12, 12}},
    {"sprite_splash", "7d8f9b89-4fd1-4c9f-a3ab-38ec7cded7ca"},
    {"radio_button_off", "f12a23c4-b924-4322-a260-3d982428f1e8", {13, 13}},
    {"toggle_normal", "11bdc4b0-64a8-4eb7-a2a7-9fb9e233e977"},
    {"editbox_bg", "bd1bcaba-bd7d-4a71-b143-997c882383e4", {12, 12}},
    {"panel", "b730527c-3233-41c2-aaf7-7cdab58f9749", {8, 8}},
    {"sprite", "57520716-48c8-4a19-8acf-41c9f8777fb0"},
    {"scrollbar_vertical", "afc47931-f066-46b0-90be-9fe61f213428", {4, 10}},
    {"scrollbar_vertical_bg", "ffb88a8f-af62-48f4-8f1d-3cb606443a43", {4, 10}},
    {"toggle_checkmark", "158e7e52-3220-4cd7-9694-713e0e6e8278"},
    {"scrollbar_bg", "28765e2f-040a-4c65-8e8c-f9d0bb79d863", {10, 4}},
    {"progressbar", "24a704da-2867-446d-8d1a-5e920c75e09d", {10, 4}},
    {"radio_button_on", "45828f25-b50d-4c52-a591-e19491a62b8c"},
    {"progressbar_bg", "9fd900dd-221b-4f89-8f2c-fba34243c835", {10, 4}},
    {"toggle_pressed", "a04e994f-ee49-47b6-9d08-2f59e3773fcc"},
    {"atom", "24c419ea-63a8-4ea1-a9d0-7fc469489bbc"},
    {"scrollbar", "0da256a2-21f6-481b-90b6-d3643a09179b"},
});

constexpr auto builtinFonts = std::to_array<std::pair<std::string_view, ui::FontAsset::Installed>>({
    {"0835f102-5471-47a3-9a76-01c07ac9cdb2", {"Open Sans", false, false}},
    {"b5475517-23b9-4873-bc1a-968d96616081", {"Open Sans", true, false}},
    {"0ed97c56-390e-4dd1-96b7-e7f2d93a98ed", {"Open Sans", false, true}},
    {"b23391b6-52eb-46a6-8da1-6244d9d315fb", {"Open Sans", true, true}},
});

/// A sub-asset's uuid is its parent's, an @ and its own id.
std::string parentOf(const std::string& uuid) {
    return uuid.substr(0, uuid.find('@'));
}

bool isRenderTexture(const Asset& asset) {
    return asset.meta["importer"].text() == "render-texture";
}

}  // namespace

BlendFactor toBlendFactor(const Json& number, BlendFactor fallback) {
    const auto index = static_cast<std::size_t>(number.integer(-1));
    return index < savedBlendFactors.size() ? savedBlendFactors[index] : fallback;
}

std::shared_ptr<const ui::ImageAsset> Assets::makeImage(const std::string& uuid, std::optional<ui::Problem>& problem) {
    if (const auto builtin = std::ranges::find(builtinImages, parentOf(uuid), &BuiltinImage::uuid);
        builtin != builtinImages.end())
        return makeFrame(uuid).asset->image;
    const Asset* image = find(parentOf(uuid), "image", problem);
    if (image == nullptr) return nullptr;
    std::shared_ptr<const ui::ImageAsset>& known = textures_[image];
    if (known) return known;
    const Json& imported = image->meta["userData"];
    std::optional<Size> targetSize;
    if (isRenderTexture(*image)) targetSize = {imported["width"].integer(), imported["height"].integer()};
    if (targetSize && std::min(targetSize->width, targetSize->height) < 1) {
        problem = {Warning::Skipped, "the render texture " + inQuotes(image->file.filename().string()) +
                                         " needs a width and a height of at least 1 in its .meta"};
        return nullptr;
    }
    const Json& sampler = targetSize ? imported : image->meta["subMetas"][textureSuffix.substr(1)]["userData"];
    const auto isNearest = [&](const char* key) { return sampler[key].text() == "nearest"; };
    const bool hasMipmaps = sampler.has("mipfilter") && sampler["mipfilter"].text() != "none";
    // Mirrored repeat is left out: within a frame it shows the same as clamping.
    return known = std::make_shared<ui::ImageAsset>(ui::ImageAsset{
               .file = image->file,
               .filter = isNearest("magfilter") ? Filter::Nearest : Filter::Linear,
               .repeats = sampler["wrapModeS"].text() == "repeat" || sampler["wrapModeT"].text() == "repeat",
               .packable = !targetSize && !isNearest("minfilter") && !hasMipmaps,
               .bleedsColor = imported["fixAlphaTransparencyArtifacts"].boolean(),
               .flipsVertically = imported["flipVertical"].boolean(),
               .packedFrames = packedFramesOf(*image, problem),
               .compression = creator::compressionOf(image->meta, index().buildSettings),
               .targetSize = targetSize});
}

ui::AssetRef<ui::FrameAsset> Assets::makeFrame(const std::string& uuid) {
    if (const auto builtin = std::ranges::find(builtinImages, parentOf(uuid), &BuiltinImage::uuid);
        builtin != builtinImages.end())
        return {
            standInFrame(*std::ranges::find(builtinArt(), builtin->name, &BuiltinArt::name), builtin->caps.vector())};
    ui::AssetRef<ui::FrameAsset> frame;
    const Asset* asset = find(uuid, "sprite frame", frame.problem);
    if (asset == nullptr) return frame;
    if (const Asset* whole = index().find(parentOf(uuid)); whole != nullptr && isRenderTexture(*whole)) {
        ui::SizedImage target;
        target.image.asset = makeImage(uuid, target.image.problem);
        if (target.image.asset) target.size = target.image.asset->targetSize.value();
        return target.wholeFrame();
    }
    const Json& keys = asset->meta["userData"];
    if (!keys.has("rawWidth") && !keys.has("width"))
        return {nullptr, {{Warning::Skipped, inQuotes(asset->file.filename().string()) + " is not a sprite frame"}}};
    // It may be a "db://" address instead, for a frame that is its own image's.
    const std::string& named = keys["imageUuidOrDatabaseUri"].text();
    if (auto image = makeImage(named.empty() || named.starts_with("db:") ? uuid : named, frame.problem))
        frame.asset = readFrame(*asset, keys, std::move(image));
    return frame;
}

std::optional<Rect> Assets::trimOfTileset(const Path& file) {
    const std::shared_ptr<const ui::FrameAsset> frame = makeFrame(uuidOfFile(file) + std::string(frameSuffix)).asset;
    if (!frame || frame->layout.rect.size() == frame->layout.sourceSize) return std::nullopt;
    return frame->layout.rect;
}

ui::ClipAsset Assets::readClip(const creator::SavedFile& file, const creator::FindFrame& findFrame) const {
    return creator3::readClip(file, findFrame);
}

ui::AssetRef<ui::FontAsset> Assets::makeFont(const std::string& uuid) {
    for (const auto& [builtin, installed] : builtinFonts) {
        if (builtin != uuid) continue;
        return {std::make_shared<ui::FontAsset>(
            ui::FontAsset{.kind = ui::FontAsset::Kind::TrueType, .file = {}, .installed = installed})};
    }
    ui::AssetRef<ui::FontAsset> font;
    const Asset* asset = find(uuid, "font", font.problem);
    if (asset == nullptr) return font;
    const Json& keys = asset->meta["userData"];
    const std::string extension = lowerCase(asset->file.extension().string());
    ui::FontAsset made{.kind = ui::FontAsset::Kind::TrueType, .file = asset->file};
    const std::string& frameUuid = keys["spriteFrameUuid"].text();
    if (const std::optional<Place> sheet = placeOf(frameUuid);
        extension == ".labelatlas" && sheet && !sheet->part.empty()) {
        const ui::AssetRef<ui::FrameAsset> frame = makeFrame(frameUuid);
        if (!frame.asset) return {nullptr, frame.problem};
        made.image = frame.asset->image;
        made.packable = frame.asset->packable;
        made.unpackableAt = frame.asset->unpackableAt;
        made.charMap.area = CharMap::areaOf(frame.asset->layout.rect);
    } else if (extension == ".fnt" || extension == ".labelatlas") {
        const std::string image = parentOf(keys[extension == ".fnt" ? "textureUuid" : "spriteFrameUuid"].text());
        made.kind = ui::FontAsset::Kind::Bitmap;
        made.image = makeImage(image, font.problem);
        const Asset* frame = index().find(image + std::string(frameSuffix));
        made.packable = frame == nullptr || frame->meta["userData"]["packable"].boolean(true);
        if (frame != nullptr) made.unpackableAt = findUnpackable(*frame, frame->meta["userData"]);
    }
    if (extension == ".labelatlas") return made.image ? readCharMap(keys, made) : font;
    font.asset = std::make_shared<ui::FontAsset>(std::move(made));
    return font;
}

}  // namespace quadshot::creator3
