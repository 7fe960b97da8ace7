#include "core/import/creator/auto_atlases.h"

#include <algorithm>
#include <array>
#include <iterator>
#include <set>
#include <span>
#include <unordered_map>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/page_packer.h"

namespace quadshot::creator {
namespace {

/// The frames of each image, by its uuid.
struct PackedFolder {
    std::unordered_map<std::string, AutoAtlases::Frames> frames;
};

/// Creator 3 keeps under "userData" what Creator 2 has at the top.
const Json& settingsIn(const Json& meta) {
    return meta.has("userData") ? meta["userData"] : meta;
}

int sideFrom(const Json& number, int fallback) {
    return std::clamp(number.integer(fallback), 0, static_cast<int>(limits::imageSide.max));
}

struct FrameToPack {
    std::string image;
    PixelBox texels;
};

std::vector<FrameToPack> framesIn(const Json& meta) {
    std::vector<FrameToPack> frames;
    for (const Json::Member& sub : meta["subMetas"].members()) {
        const Json& keys = settingsIn(sub.value);
        if (!keys.has("trimX")) continue;
        const std::string& named =
            keys[keys.has("rawTextureUuid") ? "rawTextureUuid" : "imageUuidOrDatabaseUri"].text();
        const bool isOwn = named.empty() || named.starts_with("db:");
        glm::ivec2 size(sideFrom(keys["width"], 0), sideFrom(keys["height"], 0));
        if (keys["rotated"].boolean()) std::swap(size.x, size.y);
        const glm::ivec2 corner(sideFrom(keys["trimX"], 0), sideFrom(keys["trimY"], 0));
        frames.push_back({isOwn ? meta["uuid"].text() : named.substr(0, named.find('@')),
                          {corner.x, corner.y, corner.x + size.x, corner.y + size.y}});
    }
    return frames;
}

std::vector<FrameToPack> framesToPack(const Path& atlas, std::span<const Path> files, const AssetStore& store) {
    std::vector<FrameToPack> ofImages;
    std::vector<FrameToPack> ofSheets;
    for (const Path& file : files) {
        // A damaged .meta is reported where a scene uses its asset.
        Diagnostics discarded;
        std::ranges::move(framesIn(readOrWarn(file.string() + ".meta", store, discarded)),
                          std::back_inserter(lowerCase(file.extension().string()) == ".plist" ? ofSheets : ofImages));
        limits::autoAtlasFrames.check(ofImages.size() + ofSheets.size(), {atlas.string()});
    }
    // A sheet is packed frame by frame, and not once more as a whole.
    std::set<std::string> sheets;
    for (const FrameToPack& frame : ofSheets) sheets.insert(frame.image);
    std::erase_if(ofImages, [&](const FrameToPack& frame) { return sheets.contains(frame.image); });
    std::ranges::move(ofSheets, std::back_inserter(ofImages));
    return ofImages;
}

std::shared_ptr<const PackedPage> makePage(const Path& atlas, const Json& meta, const PackedSizes& packed,
                                           std::size_t index) {
    const Json& settings = settingsIn(meta);
    const bool isNearest =
        settings["filterMode"].text() == "point" || settings["textureSetting"]["magfilter"].text() == "nearest";
    const bool premultiplied = settings["premultiplyAlpha"].boolean();
    const bool isOneOfSeveral = packed.pages.size() > 1;
    checkImageSize(packed.pages[index], {atlas.string()});
    // Many atlases keep the name that the editor gave them, so the folder is a part of it.
    const std::string name = (atlas.parent_path().filename() / atlas.filename()).generic_string();
    // In Creator 3 each frame says whether it is packable.
    return std::make_shared<PackedPage>(
        PackedPage{.name = isOneOfSeveral ? fmt::format("{} (page {})", name, index + 1) : name,
                   .size = packed.pages[index],
                   .filter = isNearest ? Filter::Nearest : Filter::Linear,
                   .premultiplied = premultiplied,
                   .packable = settings["packable"].boolean(meta.has("userData")) && !premultiplied,
                   .isOneOfSeveral = isOneOfSeveral});
}

PackedFolder packFolder(const Path& atlas, const Json& meta, std::span<const FrameToPack> frames) {
    const Json& settings = settingsIn(meta);
    const PageRules rules{.largest = {sideFrom(settings["maxWidth"], 1024), sideFrom(settings["maxHeight"], 1024)},
                          .turns = settings["allowRotation"].boolean(true),
                          .isSquare = settings["forceSquared"].boolean(),
                          .isPowerOfTwo = settings["powerOfTwo"].boolean()};
    const int margin = sideFrom(settings["padding"], 2) + (settings["paddingBleed"].boolean() ? 1 : 0);
    std::vector<Size> sizes;
    for (const auto& [image, texels] : frames)
        sizes.push_back(texels.empty() ? Size{} : Size{texels.width() + 2 * margin, texels.height() + 2 * margin});
    const PackedSizes packed = packPages(sizes, rules);

    std::vector<std::shared_ptr<const PackedPage>> pages;
    for (std::size_t i = 0; i < packed.pages.size(); ++i) pages.push_back(makePage(atlas, meta, packed, i));
    PackedFolder folder;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::optional<PagePlace>& place = packed.places[i];
        if (!place) continue;
        folder.frames[frames[i].image].emplace_back(
            pages[place->page],
            PackedFrame{frames[i].texels, {place->box.x0 + margin, place->box.y0 + margin}, place->isTurned});
    }
    return folder;
}

}  // namespace

const Path* AutoAtlases::atlasOver(const Path& file) {
    if (!atlases_) {
        atlases_.emplace();
        for (const Path& atlas : index_.filesEndingIn(".pac")) atlases_->try_emplace(atlas.parent_path(), atlas);
    }
    for (Path folder = file; !atlases_->empty() && folder.has_relative_path();) {
        folder = folder.parent_path();
        if (const auto found = atlases_->find(folder); found != atlases_->end()) return &found->second;
    }
    return nullptr;
}

std::vector<Path> AutoAtlases::filesPackedBy(const Path& atlas) {
    constexpr std::array<std::string_view, 7> extensions{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".plist"};
    std::vector<Path> files = index_.filesBelow(atlas.parent_path());
    std::erase_if(files, [&](const Path& file) {
        return std::ranges::count(extensions, lowerCase(file.extension().string())) == 0 || atlasOver(file) != &atlas;
    });
    return files;
}

AutoAtlases::Frames AutoAtlases::framesOf(const Asset& image) {
    const Path* atlas = atlasOver(image.file);
    if (atlas == nullptr) return {};
    Diagnostics discarded;
    const auto folder = store_.cached<PackedFolder>(*atlas, discarded, [&](Diagnostics& own) {
        const Json meta = readOrWarn(atlas->string() + ".meta", store_, own);
        return packFolder(*atlas, meta, framesToPack(*atlas, filesPackedBy(*atlas), store_));
    });
    const auto found = folder->frames.find(image.meta["uuid"].text());
    return found != folder->frames.end() ? found->second : Frames();
}

}  // namespace quadshot::creator
