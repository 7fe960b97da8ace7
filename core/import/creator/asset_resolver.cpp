#include "core/import/creator/asset_resolver.h"

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot::creator {

const Asset* AssetResolver::find(const std::string& uuid, std::string_view what, std::optional<ui::Problem>& problem) {
    if (uuid.empty()) return nullptr;
    const Asset* asset = index_.find(uuid);
    if (asset == nullptr) {
        problem = {Warning::BrokenReference, fmt::format("no {} in the project has the uuid {}", what, inQuotes(uuid))};
        return nullptr;
    }
    if (!exists_.contains(asset)) exists_[asset] = store_.files().exists(asset->file);
    if (exists_[asset]) return asset;
    problem = {Warning::BrokenReference,
               fmt::format("the {} {} has a .meta, but the file is missing", what, inQuotes(asset->file.string()))};
    return nullptr;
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
