#include "core/import/creator/asset_index.h"

#include <charconv>

#include "core/base/encoding.h"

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

Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics) {
    try {
        store.requireInsideRoot(path, {path.string()});
        Diagnostics discarded;
        return parseJson(store.files().read(path), discarded);
    } catch (const InputError& error) {
        diagnostics.warn(Warning::BrokenReference, error.location,
                         std::string(error.what()) + "; the file is passed over");
        return {};
    }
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
    std::vector<Path> metas;
    findMetas(store.files(), folder, metas);
    std::ranges::sort(metas);
    for (const Path& meta : metas) addMeta(Path(meta).replace_extension(), readOrWarn(meta, store, diagnostics));
    assets_.erase("");
}

void AssetIndex::addMeta(const Path& file, Json meta) {
    for (const Json::Member& sub : meta["subMetas"].members())
        assets_.try_emplace(sub.value["uuid"].text(), Asset{file, sub.value});
    const std::string uuid = meta["uuid"].text();
    if (file.extension() == ".js" || file.extension() == ".ts") scripts_.try_emplace(scriptId(uuid), file);
    assets_.try_emplace(uuid, Asset{file, std::move(meta.set("subMetas", {}))});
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
