#include "core/assets/asset_store.h"

#include <algorithm>
#include <cstring>
#include <fstream>
#include <sstream>

#include <fmt/core.h>

#include "core/base/text.h"

namespace quadshot {

ImageAsset ImageAsset::from(ImageHeader header, const std::function<Image()>& make) {
    return {header, std::make_shared<Bitmap>(make), std::make_shared<Bitmap>([make] {
                Image image = make();
                image.premultiply();
                return image;
            })};
}

ImageAsset ImageAsset::fromFile(const Path& path) {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw InputError({path.string()}, fmt::format("cannot read the image: {}", std::strerror(errno)));
    return from(readImageHeader(stream, path.string()), [path] { return decodeImage(readFile(path)); });
}

ImageAsset ImageAsset::fromBytes(const Source& source) {
    std::istringstream stream(source.bytes);
    return from(readImageHeader(stream, source.file), [source] { return decodeImage(source); });
}

AssetStore::AssetStore(const std::optional<Path>& root) {
    if (!root) return;
    std::error_code ignored;
    if (!std::filesystem::is_directory(*root, ignored))
        throw InputError("--asset-root: no folder " + inQuotes(root->string()));
    root_ = realPath(*root);
}

Path AssetStore::join(const Path& folder, std::string_view name) {
    std::string slashed(name);
    std::ranges::replace(slashed, '\\', '/');
    const Path path = folder / slashed;
    // "link/.." is not the folder that holds the link, so the short form is taken only if it is the same file.
    const Path tidy = path.lexically_normal();
    return tidy == path || realPath(tidy) == realPath(path) ? tidy : path;
}

void AssetStore::requireInsideRoot(const Path& path, const SourceLocation& namedAt) const {
    if (root_ && !isInside(realPath(path), *root_)) {
        throw InputError(namedAt, inQuotes(path.string()) + " resolves to a file outside --asset-root");
    }
}

void AssetStore::refuseLinkOutOfRoot(const Path& path) const {
    if (root_ && isInside(entryPath(path), *root_)) requireInsideRoot(path, {});
}

Path AssetStore::locate(const Path& folder, std::string_view name, const SourceLocation& namedAt) const {
    if (name.empty() || name.find('\0') != std::string_view::npos)
        throw InputError(namedAt, inQuotes(name) + " is not a file name");
    Path path = join(folder, name);
    requireInsideRoot(path, namedAt);  // first, so that no message tells what exists outside
    requireFile(path, namedAt);
    return path;
}

std::shared_ptr<const ImageAsset> AssetStore::image(const Path& path) {
    Diagnostics none;
    return cached<ImageAsset>(path, none, [&](Diagnostics& /*own*/) {
        ImageAsset asset = ImageAsset::fromFile(path);
        imageBytes_ += asset.header.size.area() * sizeof(Color);
        return asset;
    });
}

std::shared_ptr<const FontFace> AssetStore::font(const Path& path, int faceIndex) {
    auto& face = faces_[{realPath(path), faceIndex}];
    if (!face) face = std::make_shared<FontFace>(readFile(path), faceIndex);
    return face;
}

const MatchedFont& AssetStore::systemFont(const FontRequest& request) {
    if (const auto known = matchedFonts_.find(request); known != matchedFonts_.end()) return known->second;
    const std::optional<SystemFont> found = systemFonts_.match(request);
    return matchedFonts_[request] =
               found ? MatchedFont{font(found->file, found->faceIndex), found->family} : MatchedFont{};
}

void AssetStore::trim(std::size_t bytes) {
    if (imageBytes_ <= bytes) return;
    std::erase_if(entries_, [](const auto& entry) { return entry.first.second == typeid(ImageAsset); });
    imageBytes_ = 0;
}

}  // namespace quadshot
