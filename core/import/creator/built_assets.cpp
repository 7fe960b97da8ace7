#include "core/import/creator/built_assets.h"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <utility>
#include <vector>

#include "core/base/limits.h"
#include "core/import/creator/text_search.h"

namespace quadshot::creator {
namespace {

/// Fonts and particle systems name their images in their .meta files.
std::vector<std::string> targetsOfMeta(const Path& file, const AssetStore& store) {
    Diagnostics discarded;
    const Json meta = readOrWarn(file.string() + ".meta", store, discarded);
    std::vector<std::string> targets;
    for (const char* key : {"spriteFrameUuid", "textureUuid", "rawTextureUuid"}) {
        if (const std::string& uuid = settingsIn(meta)[key].text(); !uuid.empty()) targets.push_back(uuid);
    }
    return targets;
}

/// The text is only searched, as parsing every scene of a project would take far longer than drawing one.
std::vector<std::string> targetsOfText(const Path& file, const AssetStore& store) {
    std::string text;
    std::vector<std::string> targets;
    if (store.isInsideRoot(file) &&
        store.files().readInto(file.string(), text, static_cast<std::size_t>(limits::fileBytes.max)))
        forEachValueOf("__uuid__", text, [&](std::string_view uuid) { targets.emplace_back(uuid); });
    return targets;
}

/// A folder that has a .meta is itself an asset.
bool isAssetsFolder(const Path& folder, const AssetStore& store) {
    return !folder.has_relative_path() ||
           (folder.filename() == "assets" && !store.files().exists(folder.string() + ".meta"));
}

}  // namespace

void findFiles(const Path& folder, const AssetStore& store, std::vector<Path>& files) {
    std::error_code unreadable;
    for (const FileSystem::Entry& entry : store.files().list(folder, unreadable)) {
        if (entry.isFolder && !entry.isLink) findFiles(entry.path, store, files);
        if (entry.isFile && entry.path.extension() != ".meta") files.push_back(entry.path);
    }
}

const Json& settingsIn(const Json& meta) {
    return meta.has("userData") ? meta["userData"] : meta;
}

Path assetsFolderOf(const Path& file, const AssetStore& store) {
    Path folder = file.parent_path();
    while (!isAssetsFolder(folder, store)) folder = folder.parent_path();
    return folder.has_relative_path() ? folder : file.parent_path();
}

bool Bundles::hold(const Path& file) {
    const Path folder = file.parent_path();
    if (const auto known = byFolder_.find(folder); known != byFolder_.end()) return known->second;
    if (isAssetsFolder(folder, store_)) return byFolder_[folder] = false;
    const bool isHeld = isBundle(folder) || hold(folder);
    return byFolder_[folder] = isHeld;
}

bool Bundles::isBundle(const Path& folder) const {
    Diagnostics discarded;
    return (folder.filename() == "resources" && isAssetsFolder(folder.parent_path(), store_)) ||
           settingsIn(readOrWarn(folder.string() + ".meta", store_, discarded))["isBundle"].boolean();
}

BuiltAssets::BuiltAssets(const Path& assets, const AssetStore& store) {
    Bundles bundles(store);
    std::unordered_map<std::string, std::vector<std::string>> targetsOf;
    std::vector<std::string> built;
    std::vector<std::string> ofPrefabs;
    std::vector<Path> files;
    findFiles(assets, store, files);
    for (const Path& file : files) {
        const std::string ending = file.extension().string();
        const bool isScene = ending == ".scene" || ending == ".fire";
        const bool isInMeta = ending == ".fnt" || ending == ".labelatlas" || ending == ".plist";
        if (!isScene && !isInMeta && ending != ".prefab" && !ending.starts_with(".anim")) continue;
        std::vector<std::string> targets = isInMeta ? targetsOfMeta(file, store) : targetsOfText(file, store);
        const bool isRoot = isScene || bundles.hold(file);
        if (isRoot || ending == ".prefab") std::ranges::copy(targets, std::back_inserter(isRoot ? built : ofPrefabs));
        if (!isRoot) targetsOf[uuidOf(file, store)] = std::move(targets);
    }
    const auto follow = [&](std::vector<std::string>& waiting, Use use) {
        while (!waiting.empty()) {
            const auto [entry, isNew] = uses_.try_emplace(std::move(waiting.back()), use);
            waiting.pop_back();
            if (const auto found = targetsOf.find(entry->first); isNew && found != targetsOf.end())
                waiting.insert(waiting.end(), found->second.begin(), found->second.end());
        }
    };
    follow(built, Use::Built);
    follow(ofPrefabs, Use::ByUnusedPrefab);
}

BuiltAssets::Use BuiltAssets::useOf(const std::string& uuid) const {
    const auto found = uses_.find(uuid);
    return found != uses_.end() ? found->second : Use::None;
}

}  // namespace quadshot::creator
