#include "core/import/atlas_folders.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/base/json_editor.h"
#include "core/import/creator/atlas_files.h"
#include "core/import/creator/auto_atlases.h"
#include "core/import/creator/built_assets.h"
#include "core/import/creator/compression_presets.h"
#include "core/import/creator/texture_holders.h"

namespace quadshot::creator {
namespace {

/// This is an image or a sheet that has a frame for an atlas to take.
struct PackableFile {
    Json meta;
    /// This says whether it is filtered by the nearest texel, and whether it is premultiplied. A page has one of each.
    std::pair<bool, bool> form{};
    /// It wraps, or has mipmaps or compression, which a page would lack.
    bool needsOwnTexture = false;
};

bool isPackableFrame(const Json::Member& sub) {
    return settingsIn(sub.value).has("trimX") && settingsIn(sub.value)["packable"].boolean(true);
}

PackableFile describePackable(Json meta) {
    const Json& sampler = meta["subMetas"]["6c48a"]["userData"];
    const auto wraps = [](const Json& mode) { return mode.isText() && !mode.text().starts_with("clamp"); };
    const bool hasMipmaps =
        meta["genMipmaps"].boolean() || (sampler.has("mipfilter") && sampler["mipfilter"].text() != "none");
    const bool needsOwnTexture = wraps(meta["wrapMode"]) || wraps(sampler["wrapModeS"]) ||
                                 wraps(sampler["wrapModeT"]) || hasMipmaps || !compressionOf(meta, {}).formats.empty();
    const std::pair form(meta["filterMode"].text() == "point" || sampler["magfilter"].text() == "nearest",
                         meta["premultiplyAlpha"].boolean());
    return {std::move(meta), form, needsOwnTexture};
}

class CreatorAtlasFolders final : public AtlasFolders {
public:
    CreatorAtlasFolders(const Path& scene, AssetStore& store)
        : store_(store), root_(assetsFolderOf(store.files().entryPath(scene), store)), index_(store.sharedFiles()) {
        index_.add(root_, store_);
        std::vector<Path> all;
        findFiles(root_, store_, all);
        std::ranges::copy_if(all, std::back_inserter(screens_), isSceneOrPrefab);
        for (const Path& held : findHeldTextures(all, index_, store_)) keptOut_.insert(store_.files().realPath(held));
        keepsImages_ = scriptsMayLoadTextures(all, store_);
        for (const Path& file : index_.filesBelow(root_)) {
            if (!isPackedByAtlases(file) || atlases_.atlasOver(file) != nullptr) continue;
            Diagnostics discarded;
            Json meta = readOrWarn(file.string() + ".meta", store_, discarded);
            fileWithUuid_[meta["uuid"].text()] = file;
            if (std::ranges::any_of(meta["subMetas"].members(), isPackableFrame))
                files_.emplace(file, describePackable(std::move(meta)));
        }
    }

    const Path& root() const override { return root_; }

    std::vector<Path> screens() const override { return screens_; }

    void keepOut(const Path& image) override { keptOut_.insert(store_.files().realPath(image)); }

    void keepOffPages(const Path& image) override { offPages_.insert(store_.files().realPath(image)); }

    void keepOutAllIn(const Path& file) override {
        for (const Path& used : filesReferredToBy(file, index_, store_)) keepOut(used);
    }

    void keepOutAllInAsset(const std::string& uuid) override {
        if (const Asset* asset = index_.find(uuid)) keepOutAllIn(asset->file);
    }

    std::optional<AtlasPlan> plan(const Path& folder, std::span<const Path> taken, int side) override {
        std::vector<Path> files = filesFor(folder, taken);
        if (files.empty() ||
            std::ranges::any_of(files, [&](const Path& file) { return isInInnerBundle(file, folder); }))
            return std::nullopt;
        AtlasPlan plan;
        const std::pair<bool, bool> form = commonestForm(files);
        for (const Path& file : files) {
            if (suits(file, form, side)) continue;
            // An image further down is left out by the choice of folders, unless only its look on a page is at stake.
            const bool mayStayBelow = file.parent_path() == folder || offPages_.contains(store_.files().realPath(file));
            if (!mayStayBelow || !turnOffPackable(file, plan)) return std::nullopt;
        }
        std::erase_if(files, [&](const Path& file) { return !suits(file, form, side); });
        if (files.empty()) return std::nullopt;

        const Json& first = files_.at(files.front()).meta;
        const AtlasFiles made =
            makeAtlasFiles(first, first["uuid"].text() + folder.lexically_relative(root_).generic_string(),
                           {side, form.first, form.second, keepsImages_ && bundles_.hold(files.front())});
        plan.file = folder / made.name;
        const Path metaFile = plan.file.string() + ".meta";
        if (store_.files().exists(plan.file) || store_.files().exists(metaFile)) return std::nullopt;
        plan.splices[plan.file] = {{.text = made.text}};
        plan.splices[metaFile] = {{.text = toText(made.meta)}};
        for (const auto& [uuid, frames] : atlases_.pack(plan.file, made.meta, files)) {
            const auto image = fileWithUuid_.find(uuid);
            // The image of a sheet lies elsewhere, so nothing is known of it.
            if (image == fileWithUuid_.end() || !isInside(image->second, folder)) return std::nullopt;
            for (const auto& [page, frame] : frames) plan.pagesOf[store_.files().realPath(image->second)].insert(page);
        }
        return plan;
    }

private:
    std::vector<Path> filesFor(const Path& folder, std::span<const Path> taken) const {
        std::vector<Path> files;
        for (auto each = files_.lower_bound(folder); each != files_.end() && isInside(each->first, folder); ++each) {
            if (std::ranges::none_of(taken, [&](const Path& inner) { return isInside(each->first, inner); }))
                files.push_back(each->first);
        }
        return files;
    }

    bool isInInnerBundle(const Path& file, const Path& folder) {
        for (Path inner = file.parent_path(); inner != folder; inner = inner.parent_path()) {
            const auto [known, isNew] = isBundle_.try_emplace(inner.string());
            if (isNew) known->second = bundles_.isBundle(inner);
            if (known->second) return true;
        }
        return false;
    }

    std::pair<bool, bool> commonestForm(std::span<const Path> files) const {
        std::map<std::pair<bool, bool>, std::size_t> counts;
        for (const Path& file : files) counts[files_.at(file).form] += isImageFile(file) ? 1U : 0U;
        return std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; })->first;
    }

    bool suits(const Path& file, std::pair<bool, bool> form, int side) const {
        const PackableFile& packable = files_.at(file);
        const Path real = store_.files().realPath(file);
        if (offPages_.contains(real) && !isLargerThan(side, file)) return false;
        return !keptOut_.contains(real) && !packable.needsOwnTexture && (packable.form == form || !isImageFile(file));
    }

    bool isLargerThan(int side, const Path& image) const {
        const auto isLarger = [&](const Json::Member& sub) {
            const Json& keys = settingsIn(sub.value);
            return std::max(keys["width"].integer(), keys["height"].integer()) > side;
        };
        return !hasSheet(image) && std::ranges::any_of(files_.at(image).meta["subMetas"].members(), isLarger);
    }

    bool hasSheet(Path image) const { return files_.contains(image.replace_extension(".plist")); }

    /// Only Creator 3's packer heeds Packable, and a sheet's frames each have their own.
    bool turnOffPackable(const Path& image, AtlasPlan& plan) const {
        if (!files_.at(image).meta.has("userData") || hasSheet(image)) return false;
        const Path meta = store_.files().realPath(image.string() + ".meta");
        JsonEditor editor(store_.files().read(meta));
        for (const Json::Member& sub : editor.root()["subMetas"].members()) {
            if (isPackableFrame(sub)) editor.set(settingsIn(sub.value), "packable", false);
        }
        plan.splices[meta] = editor.takeSplices();
        plan.leftOut.push_back(image);
        return true;
    }

    AssetStore& store_;
    Path root_;
    AssetIndex index_;
    AutoAtlases atlases_{index_, store_};
    Bundles bundles_{store_};
    /// Each plan asks about every folder below its own, and an answer means reading a .meta.
    std::map<std::string, bool> isBundle_;
    std::vector<Path> screens_;
    /// These files have no atlas over them yet.
    std::map<Path, PackableFile> files_;
    std::map<std::string, Path> fileWithUuid_;
    std::set<Path> keptOut_;
    std::set<Path> offPages_;
    bool keepsImages_ = false;
};

}  // namespace
}  // namespace quadshot::creator

namespace quadshot {

bool isSceneOrPrefab(const Path& file) {
    return file.extension() == ".fire" || file.extension() == ".scene" || file.extension() == ".prefab";
}

std::unique_ptr<AtlasFolders> atlasFoldersAround(const Path& scene, AssetStore& store) {
    return std::make_unique<creator::CreatorAtlasFolders>(scene, store);
}

}  // namespace quadshot
