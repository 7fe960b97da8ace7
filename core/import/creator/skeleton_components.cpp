#include "core/import/creator/skeleton_components.h"

#include <algorithm>
#include <array>
#include <string_view>

#include <fmt/core.h>

#include "core/assets/optional_file.h"
#include "core/base/text.h"
#include "core/scene/nodes/skeleton/skeleton.h"
#include "core/skeleton/dragonbones/data.h"

namespace quadshot::creator {
namespace {

using SkeletonRef = ui::AssetRef<ui::SkeletonAsset>;

/// Gives the image that an atlas names. Where that is spelled otherwise, the editor's own record of it is used.
std::shared_ptr<const ui::ImageAsset> pageOf(AssetResolver& assets, const Path& atlas, const std::string& name,
                                             const std::string& recordedUuid) {
    const std::optional<Path> beside = findBeside(atlas, name, assets.store(), {atlas.string()});
    auto image = assets.imageWithUuid(beside ? assets.uuidOfFile(*beside) : recordedUuid);
    if (image && (!beside || assets.store().files().realPath(image->file) == assets.store().files().realPath(*beside)))
        return image;
    return std::make_shared<ui::ImageAsset>(
        ui::ImageAsset{.file = beside.value_or(assets.store().files().join(atlas.parent_path(), name))});
}

/// Gives null, with a problem, if the atlas is damaged.
template <typename Atlas>
std::shared_ptr<const Atlas> openAtlas(const AssetResolver& assets, const Path& file,
                                       Atlas (*reader)(const Source&, Diagnostics&),
                                       std::optional<ui::Problem>& problem) {
    std::shared_ptr<const Atlas> atlas;
    Diagnostics repeatedWhenLowered;
    const auto read = [&] { atlas = assets.store().read(file, reader, repeatedWhenLowered); };
    if (const auto damage = assets.tryReading(file, "atlas", read)) problem = damage;
    return atlas;
}

SkeletonRef findDragonBonesFiles(AssetResolver& assets, const std::string& dataUuid, const std::string& atlasUuid) {
    SkeletonRef found;
    if (dataUuid.empty() || atlasUuid.empty()) return found;
    const Asset* data = assets.find(dataUuid, "DragonBones data", found.problem);
    const Asset* atlasAsset = data != nullptr ? assets.find(atlasUuid, "DragonBones atlas", found.problem) : nullptr;
    const auto atlas =
        atlasAsset != nullptr ? openAtlas(assets, atlasAsset->file, dragonbones::readAtlas, found.problem) : nullptr;
    if (!atlas) return found;
    const Path& atlasFile = atlasAsset->file;
    const std::string image = atlas->image.empty() ? atlasFile.stem().string() + ".png" : atlas->image;
    found.asset = std::make_shared<ui::SkeletonAsset>(
        ui::SkeletonAsset{.file = data->file, .atlasFile = atlasFile, .pages = {pageOf(assets, atlasFile, image, "")}});
    return found;
}

void readSkeletal(const ComponentSource& in, const SavedFile& file, ui::Skeletal& skeletal) {
    constexpr auto builtinSpineMaterials = std::to_array<std::string_view>(
        // Creator 2 has the first uuid, and Creator 3 the second.
        {"7afd064b-113f-480e-b793-8817d19f63c3", "b5d6115f-0370-4d7c-aad3-c194cc71cf98"});
    const SavedObject& saved = in.saved;
    skeletal.timeScale = saved.take("timeScale", "timeScale").number(1);
    saved.read("premultipliedAlpha", skeletal.premultipliedAlpha);
    saved.read("enableBatch", skeletal.batches, "batches");
    // An armature of Creator 3 takes its mode from the editor's choice when it loads.
    const char* cacheMode = saved["defaultCacheModeValue"].isNumber() ? "defaultCacheModeValue" : "cacheMode";
    skeletal.isCached = saved.take(cacheMode, "isCached").integer() > 0;
    for (const Json& item : saved["sockets"].items()) {
        const Json& socket = item.has("__id__") ? file.entry(item) : item;
        skeletal.sockets.push_back({socket["path"].text(), in.findNode(socket["target"])});
    }
    const Json& material =
        saved.note(saved["customMaterial"].isObject() ? saved["customMaterial"] : saved["materials"].at(0), "material");
    if (std::ranges::count(builtinSpineMaterials, material["__uuid__"].text()) == 0)
        skeletal.material = in.assets.material(material, saved);
    if (skeletal.data.problem) skeletal.data.problem->at = skeletal.origin.of("data");
}

}  // namespace

SkeletonRef findSpineFiles(AssetResolver& assets, const std::string& uuid) {
    SkeletonRef found;
    const Asset* data = assets.find(uuid, "skeleton", found.problem);
    if (data == nullptr) return found;
    assets.store().requireInsideRoot(data->file, {});
    std::optional<Path> atlasFile = findAtlasOf(data->file, assets.store());
    const Json& atlasUuid = data->meta.has("atlas") ? data->meta["atlas"] : data->meta["userData"]["atlasUuid"];
    if (const Asset* recorded = assets.index().find(atlasUuid.text()); recorded != nullptr && !atlasFile)
        atlasFile = recorded->file;
    if (!atlasFile)
        return {nullptr,
                {{Warning::Skipped,
                  fmt::format("the skeleton {} has no {} beside it", inQuotes(data->file.filename().string()),
                              inQuotes(data->file.stem().string() + ".atlas"))}}};
    const auto atlas = openAtlas(assets, *atlasFile, spine::readAtlas, found.problem);
    if (!atlas) return found;

    const float scale = toFloat(data->meta["scale"], 1);
    ui::SkeletonAsset made{.file = data->file, .atlasFile = *atlasFile, .scale = scale != 0 ? scale : 1};
    for (const spine::AtlasPage& page : atlas->pages)
        made.pages.push_back(
            pageOf(assets, *atlasFile, page.image, data->meta["textures"].at(made.pages.size()).text()));
    found.asset = std::make_shared<ui::SkeletonAsset>(std::move(made));
    return found;
}

SkeletonRef findArmature(AssetResolver& assets, const std::string& dataUuid, const std::string& atlasUuid) {
    const SkeletonRef found = findDragonBonesFiles(assets, dataUuid, atlasUuid);
    return found.isSet() ? assets.named(found, dataUuid + '+' + atlasUuid) : found;
}

void readSkeleton(const ComponentSource& in, const SavedFile& file, ui::Skeleton& skeleton) {
    const SavedObject& saved = in.saved;
    const std::string& uuid = saved.take("skeletonData", "data")["__uuid__"].text();
    skeleton.data = in.assets.named(findSpineFiles(in.assets, uuid), uuid);
    skeleton.premultipliedAlpha = true;
    readSkeletal(in, file, skeleton);
    saved.read("defaultSkin", skeleton.skin, "skin");
    saved.read("defaultAnimation", skeleton.animation, "animation");
    saved.read("loop", skeleton.loops, "loops");
    saved.read("paused", skeleton.paused);
    saved.read("useTint", skeleton.tints, "tints");
}

void readArmature(const ComponentSource& in, const SavedFile& file, ui::Armature& armature) {
    const SavedObject& saved = in.saved;
    armature.data = findArmature(in.assets, saved.take("dragonAsset", "data")["__uuid__"].text(),
                                 saved["dragonAtlasAsset"]["__uuid__"].text());
    readSkeletal(in, file, armature);
    saved.read("armatureName", armature.armature, "armature");
    saved.read("animationName", armature.animation, "animation");
    saved.read("playTimes", armature.playTimes);
}

}  // namespace quadshot::creator
