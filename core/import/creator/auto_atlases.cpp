#include "core/import/creator/auto_atlases.h"

#include <algorithm>
#include <array>
#include <functional>
#include <iterator>
#include <set>
#include <span>
#include <unordered_map>

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/image/page_packer.h"
#include "core/import/creator/built_assets.h"
#include "core/import/creator/compression_presets.h"
#include "core/platform/change_watch.h"

namespace quadshot::creator {
namespace {

/// This holds the frames of each image, by its uuid.
struct PackedFolder {
    std::unordered_map<std::string, AutoAtlases::Frames> frames;
};

int sideFrom(const Json& number, int fallback) {
    return std::clamp(number.integer(fallback), 0, static_cast<int>(limits::imageSide.max));
}

struct FrameToPack {
    std::string uuid;
    std::string image;
    PixelBox texels;
    /// Its sheet has it turned.
    bool isTurned;
    bool packable;
    const Path* file;
    /// This is the uuid of its file. A reference to a sheet, or a font's to its image, brings the frame into a build.
    std::string owner;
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
        frames.push_back({.uuid = sub.value["uuid"].text(),
                          .image = isOwn ? meta["uuid"].text() : named.substr(0, named.find('@')),
                          .texels = {corner.x, corner.y, corner.x + size.x, corner.y + size.y},
                          .isTurned = keys["rotated"].boolean(),
                          .packable = keys["packable"].boolean(true),
                          .file = nullptr,
                          .owner = meta["uuid"].text()});
    }
    return frames;
}

std::vector<FrameToPack> framesToPack(const Path& atlas, std::span<const Path> files, AssetStore& store) {
    std::vector<FrameToPack> ofImages;
    std::vector<FrameToPack> ofSheets;
    for (const Path& file : files) {
        // A damaged .meta is reported where a scene uses its asset.
        Diagnostics discarded;
        const Path meta = file.string() + ".meta";
        const auto frames = store.cached<std::vector<FrameToPack>>(
            meta, discarded, [&](Diagnostics& own) { return framesIn(readOrWarn(meta, store, own)); });
        std::vector<FrameToPack>& gathered = lowerCase(file.extension().string()) == ".plist" ? ofSheets : ofImages;
        for (const FrameToPack& frame : *frames) gathered.emplace_back(frame).file = &file;
        limits::autoAtlasFrames.check(ofImages.size() + ofSheets.size(), {atlas.string()});
    }
    // A sheet is packed frame by frame, and not once more as a whole.
    std::set<std::string> sheets;
    for (const FrameToPack& frame : ofSheets) sheets.insert(frame.image);
    std::erase_if(ofImages, [&](const FrameToPack& frame) { return sheets.contains(frame.image); });
    std::ranges::move(ofSheets, std::back_inserter(ofImages));
    std::erase_if(ofImages, [](const FrameToPack& frame) { return !frame.packable || frame.texels.empty(); });
    std::ranges::stable_sort(ofImages, {}, &FrameToPack::uuid);
    return ofImages;
}

std::shared_ptr<const PackedPage> makePage(const Path& atlas, const Json& meta, const PackedSizes& packed,
                                           std::size_t index, const Json& buildSettings) {
    const Json& settings = settingsIn(meta);
    const Json& sampler = settings["textureSetting"];
    const bool isNearest = settings["filterMode"].text() == "point" || sampler["magfilter"].text() == "nearest";
    const bool premultiplied = settings["premultiplyAlpha"].boolean();
    const bool hasMipmaps =
        settings["genMipmaps"].boolean() || (sampler.has("mipfilter") && sampler["mipfilter"].text() != "none");
    const bool suitsAtlas = !premultiplied && !hasMipmaps && sampler["minfilter"].text() != "nearest";
    checkImageSize(packed.pages[index], {atlas.string()});
    // Many atlases keep the name that the editor gave them, so the folder is a part of it.
    const std::string name = (atlas.parent_path().filename() / atlas.filename()).generic_string();
    // In Creator 3 each frame says whether it is packable.
    return std::make_shared<PackedPage>(
        PackedPage{.name = packed.pages.size() > 1 ? fmt::format("{} (page {})", name, index + 1) : name,
                   .size = packed.pages[index],
                   .filter = isNearest ? Filter::Nearest : Filter::Linear,
                   .premultiplied = premultiplied,
                   .packable = settings["packable"].boolean(meta.has("userData")) && suitsAtlas,
                   .isEstimate = packed.isEstimate,
                   .compressionByPlatform = compressionOf(meta, buildSettings)});
}

int marginIn(const Json& meta) {
    const Json& settings = settingsIn(meta);
    return sideFrom(settings["padding"], 2) + (settings["paddingBleed"].boolean(meta.has("userData")) ? 1 : 0);
}

PackedSizes packFrames(const Json& meta, std::span<const FrameToPack> frames) {
    const Json& settings = settingsIn(meta);
    const int margins = 2 * marginIn(meta);
    std::vector<Size> sizes;
    for (const FrameToPack& frame : frames) {
        Size& size = sizes.emplace_back(Size{frame.texels.width() + margins, frame.texels.height() + margins});
        if (frame.isTurned) std::swap(size.width, size.height);
    }
    return packPages(sizes, {.largest = {sideFrom(settings["maxWidth"], 1024), sideFrom(settings["maxHeight"], 1024)},
                             .turns = settings["allowRotation"].boolean(true),
                             .isSquare = settings["forceSquared"].boolean(),
                             .isPowerOfTwo = settings["powerOfTwo"].boolean()});
}

/// The frames before `built` are in the build. The others are shown only by prefabs that nothing uses yet, so they join
/// an atlas of one page, but must not move a frame of the build to another page.
PackedSizes packWithUnbuilt(const Json& meta, std::span<const FrameToPack> frames, std::size_t built) {
    PackedSizes packed = packFrames(meta, frames);
    if (built == frames.size() || packed.pages.size() <= 1) return packed;
    packed = packFrames(meta, frames.first(built));
    const PackedSizes more = packFrames(meta, frames.subspan(built));
    for (std::optional<PagePlace> place : more.places) {
        if (place) place->page += packed.pages.size();
        packed.places.push_back(place);
    }
    packed.pages.insert(packed.pages.end(), more.pages.begin(), more.pages.end());
    return packed;
}

/// Every scene and prefab is read to learn which frames a build has. An atlas depends on a change to one of them only
/// if that changes the use of one of its own frames.
class WatchedUses {
public:
    WatchedUses(const Path& assets, const AssetStore& store) {
        const ChangeWatch* watch = store.files().watch();
        const auto read = [&] { now_.emplace(assets, store); };
        watch != nullptr ? watch->noteInto(&notes_, read) : read();
        const bool hasRoot = !store.isInsideRoot("/");
        // The store below would not keep to the root.
        if (watch == nullptr || !notes_.hasChange() || hasRoot) return;
        const std::shared_ptr<const FileSystem> files(store.sharedFiles(), &watch->earlier());
        earlier_.emplace(assets, AssetStore({}, files));
    }

    BuiltAssets::Use of(const FrameToPack& frame, const FileSystem& files) const {
        const auto useIn = [&](const BuiltAssets& built) {
            return std::min(built.useOf(frame.uuid), built.useOf(frame.owner));
        };
        const BuiltAssets::Use use = useIn(now_.value());
        if (!earlier_ || useIn(*earlier_) != use) repeatNotes(files, notes_);
        return use;
    }

private:
    std::optional<BuiltAssets> now_;
    std::optional<BuiltAssets> earlier_;
    FileNotes notes_;
};

using FindUse = std::function<BuiltAssets::Use(const FrameToPack&)>;

PackedFolder packFolder(const Path& atlas, const Json& meta, std::vector<FrameToPack> frames, const FindUse& useOf,
                        const Json& buildSettings) {
    std::size_t built = frames.size();
    if (settingsIn(meta)["filterUnused"].boolean(meta.has("userData"))) {
        std::erase_if(frames, [&](const FrameToPack& frame) { return useOf(frame) == BuiltAssets::Use::None; });
        const auto isBuilt = [&](const FrameToPack& frame) { return useOf(frame) == BuiltAssets::Use::Built; };
        built = static_cast<std::size_t>(std::stable_partition(frames.begin(), frames.end(), isBuilt) - frames.begin());
    }
    const PackedSizes packed = packWithUnbuilt(meta, frames, built);

    std::vector<std::shared_ptr<const PackedPage>> pages;
    for (std::size_t i = 0; i < packed.pages.size(); ++i)
        pages.push_back(makePage(atlas, meta, packed, i, buildSettings));
    const int margin = marginIn(meta);
    PackedFolder folder;
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::optional<PagePlace>& place = packed.places[i];
        if (!place) continue;
        const glm::ivec2 at(place->box.x0 + margin, place->box.y0 + margin);
        folder.frames[frames[i].image].emplace_back(
            pages[place->page], PackedFrame{frames[i].texels, at, place->isTurned != frames[i].isTurned});
    }
    return folder;
}

}  // namespace

bool isImageFile(const Path& file) {
    constexpr std::array<std::string_view, 6> extensions{".png", ".jpg", ".jpeg", ".webp", ".bmp", ".tga"};
    return std::ranges::count(extensions, lowerCase(file.extension().string())) > 0;
}

bool isPackedByAtlases(const Path& file) {
    return isImageFile(file) || lowerCase(file.extension().string()) == ".plist";
}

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
    std::vector<Path> files = index_.filesBelow(atlas.parent_path());
    std::erase_if(files, [&](const Path& file) { return !isPackedByAtlases(file) || atlasOver(file) != &atlas; });
    return files;
}

std::unordered_map<std::string, AutoAtlases::Frames> AutoAtlases::pack(const Path& atlas, const Json& meta,
                                                                       std::span<const Path> files) {
    Bundles bundles(store_);
    std::shared_ptr<const WatchedUses> uses;
    const auto useOf = [&](const FrameToPack& frame) {
        if (bundles.hold(*frame.file)) return BuiltAssets::Use::Built;
        if (!uses) {
            const Path assets = assetsFolderOf(atlas, store_);
            Diagnostics none;
            uses = store_.cached<WatchedUses>(assets, none, [&](Diagnostics&) { return WatchedUses(assets, store_); });
        }
        return uses->of(frame, store_.files());
    };
    return packFolder(atlas, meta, framesToPack(atlas, files, store_), useOf, index_.buildSettings).frames;
}

AutoAtlases::Frames AutoAtlases::framesOf(const Asset& image, std::optional<ui::Problem>& problem) {
    const Path* atlas = atlasOver(image.file);
    if (atlas == nullptr) return {};
    Diagnostics damage;
    const auto folder = store_.cached<PackedFolder>(*atlas, damage, [&](Diagnostics& own) {
        const Json meta = readOrWarn(atlas->string() + ".meta", store_, own);
        // Default settings could give a count that is too low, so no check may pass on them.
        return meta.isObject() ? PackedFolder{pack(*atlas, meta, filesPackedBy(*atlas))} : PackedFolder{};
    });
    for (const Diagnostic& fault : damage.takeNew()) {
        problem = {Warning::Skipped,
                   ui::describeUnreadable("meta", fault.location.file, InputError(fault.location, fault.message))};
    }
    const auto found = folder->frames.find(image.meta["uuid"].text());
    return found != folder->frames.end() ? found->second : Frames();
}

}  // namespace quadshot::creator
