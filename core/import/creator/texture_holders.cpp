#include "core/import/creator/texture_holders.h"

#include <algorithm>
#include <initializer_list>
#include <map>
#include <string>
#include <string_view>

#include "core/base/limits.h"
#include "core/import/creator/auto_atlases.h"
#include "core/import/creator/built_assets.h"
#include "core/import/creator/text_search.h"

namespace quadshot::creator {
namespace {

std::string textOrNothing(const Path& file, const AssetStore& store) {
    std::string text;
    if (store.isInsideRoot(file))
        store.files().readInto(file.string(), text, static_cast<std::size_t>(limits::fileBytes.max));
    return text;
}

bool hasAnyWord(std::string_view text, std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(words, [&](std::string_view word) { return text.find(word) != std::string_view::npos; });
}

bool endsInAny(const Path& file, std::initializer_list<std::string_view> endings) {
    return std::ranges::count(endings, file.extension().string()) > 0;
}

class HolderSearch {
public:
    HolderSearch(const AssetIndex& index, const AssetStore& store) : index_(index), store_(store) {}

    std::set<Path> run(std::span<const Path> files) {
        for (const Path& file : files) {
            if (endsInAny(file, {".fire", ".scene", ".prefab", ".mtl", ".anim"})) searchSaved(file);
            if (endsInAny(file, {".tmx", ".tsx"})) searchTileMap(file);
        }
        return std::move(held_);
    }

private:
    void searchSaved(const Path& file) {
        const std::string text = textOrNothing(file, store_);
        forEachValueOf("__uuid__", text, [&](std::string_view uuid) {
            const Asset* asset = index_.find(std::string(uuid));
            if (asset != nullptr && isImageFile(asset->file) && !settingsIn(asset->meta).has("trimX"))
                held_.insert(asset->file);
        });
        bool hasSuchScript = false;
        forEachValueOf("__type__", text, [&](std::string_view type) { hasSuchScript |= usesTextures(type); });
        if (!hasSuchScript) return;
        Diagnostics discarded;
        const Json entries = readOrWarn(file, store_, discarded);
        for (const Json& entry : entries.items()) {
            if (usesTextures(entry["__type__"].text())) holdAllIn(entry, entries, true);
        }
    }

    /// From a script, it follows each link to a component or a node, and its own node is one of those.
    void holdAllIn(const Json& value, const Json& entries, bool followsLinks) {
        if (const Asset* asset = value.has("__uuid__") ? index_.find(value["__uuid__"].text()) : nullptr)
            held_.insert(asset->file);
        if (followsLinks && value.has("__id__")) {
            const auto linkedBy = [&](const Json& link) -> const Json& {
                return entries.at(static_cast<std::size_t>(link["__id__"].integer(-1)));
            };
            holdAllIn(linkedBy(value), entries, false);
            for (const Json& link : linkedBy(value)["_components"].items()) holdAllIn(linkedBy(link), entries, false);
        }
        for (const Json& item : value.items()) holdAllIn(item, entries, followsLinks);
        for (const Json::Member& member : value.members()) holdAllIn(member.value, entries, followsLinks);
    }

    bool usesTextures(std::string_view type) {
        const auto [known, isNew] = usesTextures_.try_emplace(std::string(type));
        if (const Path* script = isNew ? index_.scriptWithId(known->first) : nullptr) {
            known->second = hasAnyWord(textOrNothing(*script, store_),
                                       {"getTexture(", "rame.texture", "rame!.texture", "rame?.texture", "._texture",
                                        "setMaterial(", "setSharedMaterial(", "customMaterial", "rame.uv"});
        }
        return known->second;
    }

    void searchTileMap(const Path& map) {
        const std::string text = textOrNothing(map, store_);
        constexpr std::string_view key = "source=\"";
        for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at)) {
            at += key.size();
            held_.insert(store_.files().join(map.parent_path(), text.substr(at, text.find('"', at) - at)));
        }
    }

    const AssetIndex& index_;
    const AssetStore& store_;
    std::map<std::string, bool> usesTextures_;
    std::set<Path> held_;
};

}  // namespace

std::set<Path> filesReferredToBy(const Path& file, const AssetIndex& index, const AssetStore& store) {
    std::set<Path> files;
    forEachValueOf("__uuid__", textOrNothing(file, store), [&](std::string_view uuid) {
        if (const Asset* asset = index.find(std::string(uuid))) files.insert(asset->file);
    });
    return files;
}

std::set<Path> findHeldTextures(std::span<const Path> files, const AssetIndex& index, const AssetStore& store) {
    return HolderSearch(index, store).run(files);
}

bool scriptsMayLoadTextures(std::span<const Path> files, const AssetStore& store) {
    return std::ranges::any_of(files, [&](const Path& script) {
        return endsInAny(script, {".ts", ".js"}) &&
               hasAnyWord(textOrNothing(script, store), {"Texture2D", "ImageAsset", "/texture", "loadDir", ".load("});
    });
}

}  // namespace quadshot::creator
