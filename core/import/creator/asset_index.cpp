#include "core/import/creator/asset_index.h"

#include <array>
#include <charconv>
#include <future>
#include <set>

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/import/creator/meta_numbers.h"
#include "core/import/creator/text_search.h"
#include "core/import/saved_values.h"
#include "core/platform/change_watch.h"
#include "core/platform/cpu.h"
#include "core/ui/assets.h"

namespace quadshot::creator {
namespace {

constexpr std::string_view metaEnding = ".meta";

void findMetas(const AssetStore& store, const Path& folder, std::vector<std::string>& metas) {
    std::error_code unreadable;
    for (const FileSystem::Entry& entry : store.files().list(folder, unreadable)) {
        if (entry.isFolder && !entry.isLink) findMetas(store, entry.path, metas);
        if (!entry.isFile) continue;
        std::string name = entry.path.string();
        if (name.ends_with(metaEnding) && (!entry.isLink || store.isInsideRoot(entry.path)))
            metas.push_back(std::move(name));
    }
}

Path assetOf(std::string_view meta) {
    return meta.substr(0, meta.size() - metaEnding.size());
}

bool isScriptMeta(std::string_view meta) {
    return meta.ends_with(".js.meta") || meta.ends_with(".ts.meta");
}

/// This is what a search of some .meta files found.
struct Scan {
    std::vector<std::pair<std::size_t, std::uint32_t>> mentions;
    std::vector<std::pair<std::string, std::uint32_t>> scripts;
};

Scan scanMetas(const FileSystem& files, const std::vector<std::string>& metas, std::size_t first, std::size_t end) {
    Scan scan;
    std::string text;
    for (auto number = static_cast<std::uint32_t>(first); number < end; ++number) {
        const std::string& meta = metas[number];
        if (!files.readInto(meta, text, static_cast<std::size_t>(limits::fileBytes.max))) continue;
        const bool isScript = isScriptMeta(meta);
        forEachValueOf("uuid", text, [&](std::string_view uuid) {
            scan.mentions.emplace_back(std::hash<std::string_view>()(uuid), number);
            if (isScript) scan.scripts.emplace_back(scriptId(uuid), number);
        });
    }
    return scan;
}

}  // namespace

Path findProjectFolder(const FileSystem& files, const Path& file, std::string_view marker) {
    const auto holdsMetas = [&](const Path& folder) {
        return askOfFiles(files, [&](const FileSystem& version) {
            // One name is quicker to look for than a long list is to read.
            if (version.exists((folder / *files.entryPath(file).lexically_relative(folder).begin()).string() + ".meta"))
                return true;
            std::error_code ignored;
            return std::ranges::any_of(version.list(folder, ignored), [](const FileSystem::Entry& entry) {
                return entry.path.extension() == ".meta";
            });
        });
    };
    std::optional<Path> unmarked;
    for (Path folder = files.entryPath(file); folder.has_relative_path();) {
        const Path below = std::exchange(folder, folder.parent_path());
        // A folder that has a .meta is itself an asset.
        if (below.filename() == "assets" && !unmarked && !files.exists(folder / "assets.meta") && holdsMetas(below))
            unmarked = folder;
        if (files.exists(folder / marker) && files.isFolder(folder / "assets")) return unmarked.value_or(folder);
    }
    if (unmarked) return *unmarked;
    throw InputError(
        {file.string()},
        "the file is not inside a Creator project: it has to lie below a folder called assets that holds .meta files");
}

Json readOrWarn(const Path& path, const AssetStore& store, Diagnostics& diagnostics) {
    try {
        store.requireInsideRoot(path, {path.string()});
        Diagnostics discarded;
        Json json = parseJson(store.files().read(path), discarded);
        if (path.extension() != ".meta") return json;
        return withNumbersUnquoted(std::move(json), path.string());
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

void AssetIndex::add(const Path& folder, const AssetStore& store) {
    const ChangeWatch* watch = files_->watch();
    if (watch == nullptr) return scan(folder, store);
    // Every scene needs the index, but depends only on what it looks up there.
    watch->noteContents(folder);
    watch->noteInto(nullptr, [&] {
        scan(folder, store);
        findChangedMetas(folder, *watch);
    });
}

void AssetIndex::findChangedMetas(const Path& folder, const ChangeWatch& watch) {
    const Path real = watch.realPath(folder);
    std::string text;
    for (const Path& meta : watch.earlier().changedBelow(real, metaEnding)) {
        changedMetas_.push_back((folder / meta.lexically_relative(real)).string());
        const auto dependsOnIt = [&](std::string_view key) {
            changedByKey_[std::string(key)].changed.insert(meta.string());
        };
        for (const FileSystem* version : std::array<const FileSystem*, 2>{&watch, &watch.earlier()}) {
            if (!version->readInto(meta.string(), text, static_cast<std::size_t>(limits::fileBytes.max))) continue;
            forEachValueOf("uuid", text, [&](std::string_view uuid) {
                dependsOnIt(uuid);
                if (!isScriptMeta(meta.string())) return;
                dependsOnIt(scriptId(uuid));
                dependsOnIt(assetOf(meta.string()).stem().string());
            });
        }
    }
}

void AssetIndex::noteSearchFor(const std::string& key) const {
    if (const auto found = changedByKey_.find(key); found != changedByKey_.end()) repeatNotes(*files_, found->second);
}

void AssetIndex::scan(const Path& folder, const AssetStore& store) {
    store.refuseLinkOutOfRoot(folder);
    if (!store.isInsideRoot(folder) && !store.holdsRoot(folder)) return;
    byEnding_.clear();
    const std::size_t first = metas_.size();
    findMetas(store, folder, metas_);
    std::sort(metas_.begin() + static_cast<std::ptrdiff_t>(first), metas_.end());
    if (!store.isInsideRoot(folder)) {
        metas_.erase(std::remove_if(metas_.begin() + static_cast<std::ptrdiff_t>(first), metas_.end(),
                                    [&](const std::string& meta) { return !store.isInsideRoot(meta); }),
                     metas_.end());
    }

    constexpr std::size_t metasWorthAThread = 200;
    const std::size_t count = metas_.size() - first;
    const std::size_t parts = std::clamp<std::size_t>(count / metasWorthAThread, 1, usableCores());
    std::vector<std::future<Scan>> scans;
    for (std::size_t part = 0; part < parts; ++part) {
        scans.push_back(std::async(part == 0 ? std::launch::deferred : std::launch::async, scanMetas,
                                   std::cref(*files_), std::cref(metas_), first + count * part / parts,
                                   first + count * (part + 1) / parts));
    }
    for (std::future<Scan>& pending : scans) {
        const Scan scan = pending.get();
        mentions_.insert(mentions_.end(), scan.mentions.begin(), scan.mentions.end());
        for (const auto& [id, number] : scan.scripts) {
            const Path file = assetOf(metas_[number]);
            scriptsById_.try_emplace(id, file);
            scriptsByStem_.try_emplace(file.stem().string(), file);
        }
    }
    std::ranges::sort(mentions_);
    mentions_.erase(std::unique(mentions_.begin(), mentions_.end()), mentions_.end());
}

const AssetIndex::ParsedMeta& AssetIndex::parsed(std::uint32_t meta) const {
    const auto [entry, isNew] = parsed_.try_emplace(meta);
    if (!isNew) return entry->second;
    try {
        Diagnostics discarded;
        entry->second.json = withNumbersUnquoted(parseJson(files_->read(metas_[meta]), discarded), metas_[meta]);
    } catch (const InputError& error) {
        entry->second.fault = ui::describeUnreadable("meta", metas_[meta], error);
    }
    return entry->second;
}

std::optional<Asset> AssetIndex::assetIn(std::uint32_t meta, const std::string& uuid) const {
    const auto& [json, fault] = parsed(meta);
    const Path file = assetOf(metas_[meta]);
    if (!fault.empty() || json["uuid"].text() == uuid) return Asset{.file = file, .meta = json, .fault = fault};
    for (const Json::Member& sub : json["subMetas"].members()) {
        if (sub.value["uuid"].text() == uuid) return Asset{.file = file, .meta = sub.value, .part = sub.key};
    }
    return std::nullopt;
}

const Asset* AssetIndex::find(const std::string& uuid) const {
    noteSearchFor(uuid);
    const auto [entry, isNew] = found_.try_emplace(uuid);
    std::optional<Asset>& found = entry->second;
    const std::size_t hash = std::hash<std::string_view>()(uuid);
    for (auto at = std::ranges::lower_bound(mentions_, std::pair(hash, 0U));
         isNew && at != mentions_.end() && at->first == hash; ++at) {
        std::optional<Asset> asset = assetIn(at->second, uuid);
        if (!asset) continue;
        if (!found || !found->fault.empty()) {
            found = std::move(asset);
        } else if (asset->fault.empty()) {
            found->twin = asset->file;
        }
    }
    // Some of these are never read, and a scene still depends on what they hold.
    if (const ChangeWatch* watch = files_->watch(); watch != nullptr && found && isBehaviourAsset(found->file))
        watch->noteContents(found->file);
    return found ? &*found : nullptr;
}

std::vector<Path> AssetIndex::filesEndingIn(std::string_view extension, const FileSystem& version) const {
    const std::string ending = std::string(extension).append(metaEnding);
    std::set<Path> files;
    if (const auto [listed, isNew] = byEnding_.try_emplace(ending); !isNew) {
        files = listed->second;
    } else {
        for (const std::string& meta : metas_) {
            if (meta.ends_with(ending)) files.insert(assetOf(meta));
        }
        listed->second = files;
    }
    for (const std::string& meta : changedMetas_) {
        if (!meta.ends_with(ending)) continue;
        files.erase(assetOf(meta));
        if (version.exists(meta)) files.insert(assetOf(meta));
    }
    return {files.begin(), files.end()};
}

std::vector<std::string> AssetIndex::uuids() const {
    std::set<std::string> all;
    std::string text;
    for (const std::string& meta : metas_) {
        if (files_->readInto(meta, text, static_cast<std::size_t>(limits::fileBytes.max)))
            forEachValueOf("uuid", text, [&](std::string_view uuid) { all.emplace(uuid); });
    }
    return {all.begin(), all.end()};
}

std::vector<Path> AssetIndex::filesBelow(const Path& folder) const {
    const std::string start = (folder / "").string();
    std::vector<Path> files;
    for (const std::string& meta : metas_) {
        if (meta.starts_with(start)) files.push_back(assetOf(meta));
    }
    return files;
}

std::vector<Path> AssetIndex::filesWithChangedMeta() const {
    std::vector<Path> files(changedMetas_.size());
    std::ranges::transform(changedMetas_, files.begin(), assetOf);
    return files;
}

const Path* AssetIndex::scriptWithId(const std::string& id) const {
    noteSearchFor(id);
    const auto found = scriptsById_.find(id);
    return found != scriptsById_.end() ? &found->second : nullptr;
}

const Path* AssetIndex::scriptCalled(const std::string& stem) const {
    noteSearchFor(stem);
    const auto found = scriptsByStem_.find(stem);
    return found != scriptsByStem_.end() ? &found->second : nullptr;
}

std::string AssetIndex::scriptName(const std::string& id) const {
    const Path* script = scriptWithId(id);
    return script != nullptr ? script->filename().string() : id;
}

}  // namespace quadshot::creator
