#include "core/import/creator/asset_index.h"

#include <charconv>

#include "core/base/encoding.h"
#include "core/ui/assets.h"

namespace quadshot::creator {
namespace {

void findMetas(const FileSystem& files, const Path& folder, std::vector<Path>& metas) {
    std::error_code unreadable;
    for (FileSystem::Entry& entry : files.list(folder, unreadable)) {
        if (entry.isFolder && !entry.isLink) findMetas(files, entry.path, metas);
        if (entry.path.extension() == ".meta") metas.push_back(std::move(entry.path));
    }
}

}  // namespace

std::optional<Path> findProjectFolder(const FileSystem& files, const Path& file, std::string_view marker) {
    const auto holdsMetas = [&](const Path& folder) {
        std::error_code ignored;
        return std::ranges::any_of(files.list(folder, ignored),
                                   [](const FileSystem::Entry& entry) { return entry.path.extension() == ".meta"; });
    };
    std::optional<Path> unmarked;
    for (Path folder = files.entryPath(file); folder.has_relative_path();) {
        const Path below = std::exchange(folder, folder.parent_path());
        // A folder that has a .meta is itself an asset.
        if (below.filename() == "assets" && !unmarked && !files.exists(folder / "assets.meta") && holdsMetas(below))
            unmarked = folder;
        if (files.exists(folder / marker) && files.isFolder(folder / "assets")) return unmarked.value_or(folder);
    }
    return unmarked;
}

Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics) {
    try {
        store.requireInsideRoot(path, {path.string()});
        Diagnostics discarded;
        return parseJson(store.files().read(path), discarded);
    } catch (const InputError& error) {
        diagnostics.warn(Warning::DamagedMeta, error.location, std::string(error.what()) + "; the file is passed over");
        return {};
    }
}

std::string uuidOf(const Path& file, const AssetStore& store) {
    const Path meta = file.string() + ".meta";
    Diagnostics discarded;
    return store.files().exists(meta) ? readOrWarn(meta, store, discarded)["uuid"].text() : "";
}

std::string scriptId(std::string_view uuid) {
    std::string digits(uuid);
    std::erase(digits, '-');
    if (digits.size() != 32) return digits;
    // With three digits in front, the last 27 are whole bytes that fall in step with base64.
    const std::string padded = "000" + digits.substr(5);
    std::string bytes;
    for (std::size_t i = 0; i < padded.size(); i += 2) {
        unsigned byte = 0;
        std::from_chars(&padded[i], &padded[i + 2], byte, 16);
        bytes += static_cast<char>(byte);
    }
    return digits.substr(0, 5) + toBase64(bytes).substr(2, 18);
}

void AssetIndex::add(const Path& folder, const AssetStore& store, Diagnostics& diagnostics) {
    store.refuseLinkOutOfRoot(folder);
    std::vector<Path> metas;
    findMetas(store.files(), folder, metas);
    std::ranges::sort(metas);
    for (const Path& meta : metas) {
        const Path file = Path(meta).replace_extension();
        Source source;
        try {
            store.requireInsideRoot(meta, {meta.string()});
            source = store.files().read(meta);
            Diagnostics discarded;
            addMeta(file, parseJson(source, discarded));
        } catch (const InputError& error) {
            // One merge conflict should not close every scene.
            diagnostics.warn(Warning::DamagedMeta, error.location,
                             std::string(error.what()) + "; the file is passed over");
            addDamaged(file, source.bytes, error);
        }
    }
    assets_.erase("");
}

void AssetIndex::addMeta(const Path& file, Json meta) {
    for (const Json::Member& sub : meta["subMetas"].members())
        addAsset(sub.value["uuid"].text(), Asset{file, sub.value});
    const std::string uuid = meta["uuid"].text();
    if (file.extension() == ".js" || file.extension() == ".ts") scripts_.try_emplace(scriptId(uuid), file);
    addAsset(uuid, Asset{file, std::move(meta.set("subMetas", {}))});
}

void AssetIndex::addAsset(const std::string& uuid, Asset asset) {
    const auto known = assets_.find(uuid);
    if (known == assets_.end()) {
        assets_.emplace(uuid, std::move(asset));
    } else if (!known->second.fault.empty()) {
        known->second = std::move(asset);
    } else if (asset.fault.empty() && known->second.file != asset.file) {
        known->second.twin = asset.file;
    }
}

void AssetIndex::addDamaged(const Path& file, std::string_view text, const InputError& error) {
    constexpr std::string_view key = R"("uuid")";
    const std::string fault = ui::describeUnreadable("meta", file.string() + ".meta", error);
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        const std::size_t start = std::min(text.find('"', at + key.size()), text.size() - 1) + 1;
        addAsset(std::string(text.substr(start, text.find('"', start) - start)),
                 {.file = file, .meta = {}, .fault = fault});
    }
}

const Asset* AssetIndex::find(const std::string& uuid) const {
    const auto found = assets_.find(uuid);
    return found == assets_.end() ? nullptr : &found->second;
}

std::string AssetIndex::scriptName(const std::string& id) const {
    const auto found = scripts_.find(id);
    return found == scripts_.end() ? id : found->second.filename().string();
}

}  // namespace quadshot::creator
