#include "core/import/creator/reference_graph.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/core.h>

#include "core/assets/particle_config.h"
#include "core/base/text.h"
#include "core/import/creator/builtin_uuids.h"
#include "core/import/creator/event_handlers.h"
#include "core/import/creator/last_parsed.h"
#include "core/import/creator/saved_links.h"
#include "core/import/creator/skeleton_components.h"
#include "core/import/creator/tile_map_reader.h"
#include "core/platform/earlier_files.h"
#include "core/scene/nodes/skeleton/skeleton.h"

namespace quadshot::creator {
namespace {

constexpr auto treeExtensions = std::to_array<std::string_view>({".fire", ".scene", ".prefab"});
constexpr auto savedAssetExtensions =
    std::to_array<std::string_view>({".anim", ".mtl", ".animgraph", ".animgraphvari"});
constexpr auto importedExtensions =
    std::to_array<std::string_view>({".plist", ".fnt", ".labelatlas", ".tmx", ".skel", ".json"});
constexpr auto textExtensions =
    std::to_array<std::string_view>({".ts", ".js", ".effect", ".json", ".plist", ".fnt", ".atlas", ".tmx"});
constexpr auto imageExtensions = std::to_array<std::string_view>({".png", ".jpg", ".jpeg", ".webp"});

/// This is the index of the extensions' folder, as a type of its own for the store.
struct PluginAssets {
    AssetIndex index;
};

/// Tells whether a type is a script's compressed uuid, and not the name of a class.
bool isScriptId(std::string_view type) {
    constexpr std::size_t length = 23;
    constexpr std::size_t hexDigits = 5;
    return type.size() == length && type.find_first_not_of("0123456789abcdef") >= hexDigits &&
           type.find_first_of("._") == std::string_view::npos;
}

/// Finds the references of one file.
class ReferenceReader {
public:
    ReferenceReader(AssetResolver& assets, const Path& plugins, const Path& file)
        : assets_(assets), store_(assets.store()), plugins_(plugins), file_(file) {}

    FileReferences read() && {
        if (!store_.isInsideRoot(file_)) return {};
        const Path metaFile = file_.string() + ".meta";
        if (store_.files().exists(metaFile)) tryReading(metaFile, [&] { meta_ = parse(metaFile); });
        found_.identity = meta_["uuid"].text();
        if (store_.files().exists(file_)) tryReading(file_, [&] { readContents(); });
        found_.targets.assign(targets_.begin(), targets_.end());
        return std::move(found_);
    }

private:
    Json parse(const Path& file) const {
        store_.requireInsideRoot(file, {});
        Diagnostics toldOnLoad;
        return parseJson(store_.files().read(file), toldOnLoad);
    }

    void tryReading(const Path& file, const std::function<void()>& read) {
        try {
            read();
        } catch (const LimitError&) {
            // The limits are ours, and the engine may well load the file.
            return;
        } catch (const InputError& error) {
            std::string start;
            if (!store_.isInsideRoot(file)) return;
            if (store_.files().readInto(file.string(), start, lfsPointerStart.size()) && start == lfsPointerStart)
                return;
            const std::string name = inQuotes(file.filename().string());
            found_.add({(file == file_ ? "damaged " : "damaged-meta ") + found_.identity,
                        fmt::format("{} cannot be read: {}", name, error.what()),
                        {file.string(), error.location.position},
                        name});
        }
    }

    void readContents() {
        const std::string extension = lowerCase(file_.extension().string());
        const auto isIn = [&](const auto& list) { return std::ranges::count(list, extension) > 0; };
        if (isIn(textExtensions)) refuseConflictMarkers();
        if (isIn(treeExtensions) || isIn(savedAssetExtensions)) {
            readSaved();
        } else if (isIn(imageExtensions)) {
            store_.image(file_);
        } else if (extension == ".tmx") {
            readTileMap();
        } else if (extension == ".skel" || extension == ".json") {
            readSkeletonFiles();
        } else if (isIn(importedExtensions)) {
            if (extension == ".plist" && meta_["subMetas"].members().empty()) readParticles();
            followMeta(meta_);
            for (const Json::Member& frame : meta_["subMetas"].members()) followMeta(frame.value);
        }
    }

    void refuseConflictMarkers() const {
        const std::string text = '\n' + store_.files().read(file_).bytes;
        const std::size_t start = text.find("\n<<<<<<< ");
        if (text.find("\n>>>>>>> ", start) != std::string::npos)
            throw InputError({file_.string(), positionAt(std::string_view(text).substr(1), start)},
                             "the file has the conflict markers of a merge; resolve the conflict");
    }

    void readSaved() {
        SavedFile saved{std::make_shared<std::string>(file_.string()), takeLastParsed(file_, store_)};
        if (!saved.entries) saved.entries = std::make_shared<Json>(parse(file_));
        if (!saved.entries->isArray()) return walk(saved, *saved.entries, *saved.entries);
        for (BrokenReference& link : findShiftedLinks(saved)) found_.add(std::move(link));
        const Json& root = saved.entry(saved.entries->at(0)["data"]);
        for (const Json& entry : saved.entries->items()) {
            // A prefab's own nodes may still name the prefab that it was copied from, which the engine never loads.
            const bool isOwnMark = entry["__type__"].text() == "cc.PrefabInfo" && !entry.has("instance") &&
                                   root.isObject() && &saved.entry(entry["root"]) == &root;
            if (!isOwnMark) walk(saved, entry, entry);
        }
    }

    void walk(const SavedFile& saved, const Json& entry, const Json& value) {
        if (value.isArray()) {
            for (const Json& item : value.items()) walk(saved, entry, item);
        }
        if (!value.isObject()) return;
        const auto place = [&] { return SourceLocation{file_.string(), value.position, nodePathOf(saved, entry)}; };
        if (value["__type__"].text() == std::string_view("cc.ClickEvent")) {
            if (auto fault = findFaultOfHandler(saved, value, assets_)) found_.add(std::move(*fault));
        }
        for (const auto& [name, member, position] : value.members()) {
            // A view compares lengths first, and a string does not.
            const std::string_view key = name;
            if (key == "__uuid__") {
                follow(member.text(), place);
            } else if (key == "__type__" || key == "_componentId") {
                if (isScriptId(member.text())) followScript(member.text(), place);
            } else if (key == "__id__") {
                if (saved.entries->isArray() && member.number() >= static_cast<double>(saved.entries->items().size()))
                    found_.add({"shifted id", fmt::format("the file has no entry {}", member.integer()), place()});
            } else if (member.isObject() || member.isArray()) {
                walk(saved, entry, member);
            }
        }
    }

    void followMeta(const Json& meta) {
        for (const Json* keys : {&meta, &meta["userData"]}) {
            for (const char* key : {"rawTextureUuid", "textureUuid", "spriteFrameUuid", "imageUuidOrDatabaseUri"}) {
                const Json& uuid = (*keys)[key];
                follow(uuid.text(), [&] { return SourceLocation{file_.string() + ".meta", uuid.position}; });
            }
        }
    }

    void readParticles() {
        const Source source = store_.files().read(file_);
        if (source.bytes.find("maxParticles") == std::string::npos) return;
        Diagnostics toldOnLoad;
        const ParticleConfig plist = readParticleConfig(source, toldOnLoad);
        const std::string name = plist.image.substr(plist.image.find_last_of("/\\") + 1);
        if (!plist.frameUuid.empty()) {
            follow(plist.frameUuid, [&] { return SourceLocation{file_.string()}; });
        } else if (!name.empty() && plist.embeddedImage.empty()) {
            followFile(file_.parent_path() / name);
        }
    }

    void readTileMap() {
        const ui::AssetRef<ui::TileMapAsset> map = findTileMap(assets_, found_.identity);
        if (!map.asset) return addProblem(map.problem);
        for (const auto& [named, opened] : map.asset->images) {
            if (!opened.image.asset) addProblem(opened.image.problem);
        }
    }

    void readSkeletonFiles() {
        const std::string& importer = meta_["importer"].text();
        if (importer == "dragonbones-atlas" || meta_.has("atlasJson")) {
            const std::string image = parse(file_)["imagePath"].text();
            return followFile(file_.parent_path() / (image.empty() ? file_.stem().string() + ".png" : image));
        }
        const bool isSpines = importer.starts_with("spine") || meta_.has("textures") || file_.extension() == ".skel";
        if (!isSpines && !findAtlasOf(file_, store_)) return;
        const ui::AssetRef<ui::SkeletonAsset> skeleton = findSpineFiles(assets_, found_.identity);
        if (!skeleton.asset) return addProblem(skeleton.problem);
        targets_.insert(skeleton.asset->atlasFile);
        for (const auto& page : skeleton.asset->pages) followFile(page->file);
    }

    void addProblem(const std::optional<ui::Problem>& problem) {
        if (problem) found_.add({"incomplete " + found_.identity, problem->message, {file_.string()}});
    }

    /// An atlas or a particle file names its image by a path.
    void followFile(const Path& image) {
        const std::string name = image.filename().string();
        if (!store_.isInsideRoot(image)) return;
        if (store_.files().exists(image)) {
            targets_.insert(image);
            return;
        }
        found_.add({"missing " + validUtf8(name),
                    fmt::format("the image {} of {} is missing", inQuotes(name), inQuotes(file_.filename().string())),
                    {file_.string()},
                    inQuotes(name)});
    }

    const AssetIndex& pluginAssets() const {
        Diagnostics none;
        const auto make = [&](Diagnostics& /*own*/) {
            PluginAssets made{AssetIndex(store_.sharedFiles())};
            made.index.add(plugins_, store_);
            return made;
        };
        // The store keeps it.
        return store_.cached<PluginAssets>(plugins_, none, make)->index;
    }

    void follow(const std::string& written, const std::function<SourceLocation()>& place) {
        // The index has the parts of an asset, but not the parts of those.
        const std::string uuid = written.substr(0, written.find('@', written.find('@') + 1));
        if (uuid.empty() || uuid.starts_with("db:") || !followed_.insert(uuid).second) return;
        const Asset* asset = assets_.index().find(uuid);
        if (asset != nullptr) return reach(asset->file, uuid, place);
        if (isBuiltinUuid(uuid) || pluginAssets().find(uuid) != nullptr) return;
        const std::string whole = uuid.substr(0, uuid.find('@'));
        found_.add(
            {"missing " + shortened(uuid), "no asset in the project has the uuid " + inQuotes(uuid), place(), whole});
    }

    void followScript(const std::string& id, const std::function<SourceLocation()>& place) {
        if (!followed_.insert(id).second) return;
        if (const Path* script = assets_.index().scriptWithId(id)) return reach(*script, id, place);
        if (pluginAssets().scriptWithId(id) == nullptr)
            found_.add({"missing " + id, "no script in the project has the id " + inQuotes(id), place()});
    }

    void reach(const Path& target, const std::string& id, const std::function<SourceLocation()>& place) {
        if (!store_.isInsideRoot(target)) return;
        if (store_.files().exists(target)) {
            targets_.insert(target);
            return;
        }
        if (findInOtherCase(store_, target)) return;
        const std::string name = inQuotes(target.filename().string());
        found_.add({"missing " + shortened(id), name + " has a .meta, but the file is missing", place(), name});
    }

    AssetResolver& assets_;
    AssetStore& store_;
    const Path& plugins_;
    const Path& file_;
    Json meta_;
    FileReferences found_;
    std::set<Path> targets_;
    std::set<std::string> followed_;
};

class CreatorReferences : public ReferenceGraph {
public:
    CreatorReferences(std::unique_ptr<AssetResolver> assets, Path plugins)
        : assets_(std::move(assets)), plugins_(std::move(plugins)) {}

    std::shared_ptr<const FileReferences> referencesOf(const Path& file) override {
        Diagnostics none;
        return assets_->store().cached<FileReferences>(file, none, [&](Diagnostics& /*own*/) {
            // A message must not depend on whether the file was first met as a scene, or through the index.
            const Path shown = file.native().starts_with("./") ? file.lexically_relative(".") : file;
            return ReferenceReader(*assets_, plugins_, shown).read();
        });
    }

    Path folder() const override { return plugins_.parent_path(); }

    Path fileWith(const std::string& identity) const override {
        const Asset* asset = identity.empty() ? nullptr : assets_->index().find(identity);
        return asset != nullptr ? asset->file : Path();
    }

    std::vector<Path> otherHolders() const override {
        std::vector<Path> files = assets_->index().filesWithChangedMeta();
        const auto addAll = [&](const auto& extensions) {
            for (const std::string_view extension : extensions) {
                const std::vector<Path> more = assets_->filesEndingIn(extension);
                files.insert(files.end(), more.begin(), more.end());
            }
        };
        addAll(savedAssetExtensions);
        addAll(importedExtensions);
        std::erase_if(files, [](const Path& file) {
            return std::ranges::count(treeExtensions, lowerCase(file.extension().string())) > 0;
        });
        return files;
    }

private:
    std::unique_ptr<AssetResolver> assets_;
    Path plugins_;
};

}  // namespace

std::unique_ptr<ReferenceGraph> makeReferenceGraph(std::unique_ptr<AssetResolver> assets, Path plugins) {
    return std::make_unique<CreatorReferences>(std::move(assets), std::move(plugins));
}

}  // namespace quadshot::creator
