#include "core/assets/asset_store.h"

#include <algorithm>
#include <vector>

#include <fmt/core.h>

#include "core/base/text.h"
#include "core/platform/change_watch.h"
#include "core/platform/disk.h"

namespace quadshot {

AssetStore::AssetStore(const std::optional<Path>& root, std::shared_ptr<const FileSystem> files)
    : files_(std::move(files)) {
    if (!root) return;
    if (!files_->isFolder(*root)) throw InputError("--asset-root: no folder " + inQuotes(root->string()));
    root_ = files_->realPath(*root);
}

void AssetStore::inherit(const AssetStore& other, const std::function<bool(const Path&)>& isStale) {
    soundImages = other.soundImages;
    media = other.media;
    for (const auto& entry : other.entries_) {
        // An image is kept only where trim() knows of it.
        if (entry.first.second != typeid(ImageAsset) && !isStale(entry.first.first))
            entries_.insert(entries_.end(), entry);
    }
}

void AssetStore::requireInsideRoot(const Path& path, const SourceLocation& namedAt) const {
    if (!isInsideRoot(path)) {
        throw InputError(namedAt, inQuotes(path.string()) + " resolves to a file outside --asset-root");
    }
}

void AssetStore::refuseLinkOutOfRoot(const Path& path) const {
    if (root_ && isInside(files_->entryPath(path), *root_)) requireInsideRoot(path, {});
}

Path AssetStore::locate(const Path& folder, std::string_view name, const SourceLocation& namedAt) const {
    if (name.empty() || name.find('\0') != std::string_view::npos)
        throw InputError(namedAt, inQuotes(name) + " is not a file name");
    Path path = files_->join(folder, name);
    requireInsideRoot(path, namedAt);  // This comes first, so that no message tells what exists outside.
    files_->requireFile(path, namedAt);
    return path;
}

std::shared_ptr<const ImageAsset> AssetStore::image(const Path& path) {
    if (media) return media->image(path);
    Diagnostics none;
    auto asset =
        cached<ImageAsset>(path, none, [&](Diagnostics& /*own*/) { return ImageAsset::fromFile(files_, path); });
    imageUses_[files_->realPath(path)] = trims_;
    return asset;
}

std::shared_ptr<const FontFace> AssetStore::font(const FileSystem& files, const Path& path, int faceIndex) {
    if (media) return media->font(files, path, faceIndex);
    if (const ChangeWatch* watch = files.watch()) watch->noteContents(path);
    auto& face = faces_[{files.realPath(path), faceIndex}];
    if (!face) face = std::make_shared<FontFace>(files.read(path), faceIndex);
    return face;
}

const MatchedFont& AssetStore::systemFont(const FontRequest& request) {
    if (media) return media->systemFont(request);
    if (const auto known = matchedFonts_.find(request); known != matchedFonts_.end()) return known->second;
    const std::optional<SystemFont> found = matchSystemFont(request);
    // One Disk finds each font's real path once.
    static const Disk installed;
    return matchedFonts_[request] =
               found ? MatchedFont{font(installed, found->file, found->faceIndex), found->family} : MatchedFont{};
}

void AssetStore::trim(std::size_t bytes) {
    std::vector<decltype(imageUses_)::iterator> latestFirst;
    for (auto use = imageUses_.begin(); use != imageUses_.end(); ++use) {
        if (use->second != trims_) latestFirst.push_back(use);
    }
    std::ranges::stable_sort(latestFirst, std::greater(), [](const auto& use) { return use->second; });
    ++trims_;
    std::size_t kept = 0;
    for (const auto use : latestFirst) {
        const auto entry = entries_.find({use->first, typeid(ImageAsset)});
        kept += static_cast<const ImageAsset*>(entry->second.value.get())->header().size.area() * sizeof(Color);
        if (kept <= bytes) continue;
        entries_.erase(entry);
        imageUses_.erase(use);
    }
}

}  // namespace quadshot
