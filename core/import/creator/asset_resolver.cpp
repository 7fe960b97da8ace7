#include "core/import/creator/asset_resolver.h"

#include <fmt/core.h>

#include "core/base/limits.h"
#include "core/base/text.h"

namespace quadshot::creator {
namespace {

/// Windows and macOS would find a file whose name differs only in case, so such a project works there.
std::string otherSpelling(const FileSystem& files, const Path& file) {
    const std::string wanted = lowerCase(file.filename().string());
    std::error_code ignored;
    for (const FileSystem::Entry& entry : files.list(file.parent_path(), ignored)) {
        const std::string name = entry.path.filename().string();
        if (lowerCase(name) == wanted && entry.path != file)
            return "; " + inQuotes(name) + " is spelled in another case";
    }
    return "";
}

}  // namespace

const Asset* AssetResolver::find(const std::string& uuid, std::string_view what, std::optional<ui::Problem>& problem) {
    if (uuid.empty()) return nullptr;
    const Asset* asset = index_.find(uuid);
    if (asset == nullptr) {
        problem = {Warning::Skipped, fmt::format("no {} in the project has the uuid {}", what, inQuotes(uuid))};
        return nullptr;
    }
    const auto [entry, isNew] = faults_.try_emplace(asset, asset->fault);
    std::string& fault = entry->second;
    if (isNew && fault.empty() && !store_.files().exists(asset->file) && store_.isInsideRoot(asset->file)) {
        fault = fmt::format("the {} {} has a .meta, but the file is missing{}", what,
                            inQuotes(asset->file.filename().string()), otherSpelling(store_.files(), asset->file));
    }
    if (!fault.empty()) {
        problem = {Warning::Skipped, fault};
        return nullptr;
    }
    if (!asset->twin.empty() && !problem) {
        problem = {Warning::DuplicateUuid, fmt::format("{} and {} have the same uuid; the first is used",
                                                       inQuotes(asset->file.string()), inQuotes(asset->twin.string()))};
    }
    return asset;
}

std::optional<SavedFile> AssetResolver::prefab(const std::string& uuid, std::optional<ui::Problem>& problem,
                                               Diagnostics& diagnostics) {
    const Asset* asset = find(uuid, "prefab", problem);
    if (asset == nullptr) return std::nullopt;
    store_.requireInsideRoot(asset->file, {});
    try {
        SavedFile file = contents(*asset, diagnostics);
        if (isNodeEntry(file.entry(file.entries->at(0)["data"]))) return file;
        throw InputError("its first entry is not a cc.Prefab that refers to a node");
    } catch (const LimitError&) {
        throw;
    } catch (const InputError& error) {
        problem = {Warning::Skipped, faults_[asset] = ui::describeUnreadable("prefab", asset->file, error)};
        return std::nullopt;
    }
}

SavedFile AssetResolver::contents(const Asset& asset, Diagnostics& diagnostics) {
    if (const auto known = contents_.find(&asset); known != contents_.end()) return known->second;
    store_.requireInsideRoot(asset.file, {});
    auto entries = store_.cached<Json>(
        asset.file, diagnostics, [&](Diagnostics& own) { return parseJson(store_.files().read(asset.file), own); });
    return contents_[&asset] = {std::make_shared<std::string>(asset.file.string()), std::move(entries)};
}

std::shared_ptr<const ui::FrameAsset> AssetResolver::readFrame(const Json& keys,
                                                               std::shared_ptr<const ui::ImageAsset> image) {
    const auto pair = [&](const char* x, const char* y) { return Vec2(toFloat(keys[x]), toFloat(keys[y])); };
    const Vec2 origin = pair("trimX", "trimY");
    const Vec2 size = pair("width", "height");
    return std::make_shared<ui::FrameAsset>(ui::FrameAsset{.image = std::move(image),
                                                           .layout = {.rect = {origin.x, origin.y, size.x, size.y},
                                                                      .rotated = keys["rotated"].boolean(),
                                                                      .offset = pair("offsetX", "offsetY"),
                                                                      .sourceSize = pair("rawWidth", "rawHeight")},
                                                           .topLeftCaps = pair("borderLeft", "borderTop"),
                                                           .bottomRightCaps = pair("borderRight", "borderBottom")});
}

std::shared_ptr<const ui::FrameAsset> AssetResolver::standInFrame(const BuiltinArt& art) {
    return std::make_shared<ui::FrameAsset>(
        ui::FrameAsset{.image = std::make_shared<ui::ImageAsset>(ui::ImageAsset{.standIn = &art}),
                       .layout = art.layout(),
                       .topLeftCaps = art.caps.vector(),
                       .bottomRightCaps = art.caps.vector()});
}

}  // namespace quadshot::creator
