#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <typeindex>
#include <utility>

#include "core/assets/font_face.h"
#include "core/assets/image_asset.h"
#include "core/base/source.h"
#include "core/platform/disk.h"
#include "core/platform/file_notes.h"
#include "core/platform/system_fonts.h"

namespace quadshot {

struct MatchedFont {
    std::shared_ptr<const FontFace> face;
    std::string family;
};

/// Finds the files that scenes name, and keeps what was read from them by resolved path, for all scenes of a run.
class AssetStore {
public:
    /// With a root, no file outside that folder is opened.
    explicit AssetStore(const std::optional<Path>& root = {},
                        std::shared_ptr<const FileSystem> files = std::make_shared<Disk>());

    /// If this is set, importers that can leave a damaged image out decode each one to find out.
    bool decodesOnLoad = false;
    /// These files were found to be undamaged. Stores that read the same images may share the set.
    std::shared_ptr<std::set<Path>> soundImages = std::make_shared<std::set<Path>>();
    /// If it is set, images and fonts come from that store, whose files have the same ones. Its owner trims it.
    std::shared_ptr<AssetStore> media;

    /// Takes over what `other` has read from another version of the files, except for the real paths that are stale.
    void inherit(const AssetStore& other, const std::function<bool(const Path&)>& isStale);

    const FileSystem& files() const { return *files_; }
    const std::shared_ptr<const FileSystem>& sharedFiles() const { return files_; }
    /// Finds the file that `name` means from `folder`. Throws unless it is an ordinary file inside the root.
    Path locate(const Path& folder, std::string_view name, const SourceLocation& namedAt) const;
    bool isInsideRoot(const Path& path) const { return !root_ || isInside(files_->realPath(path), *root_); }
    bool holdsRoot(const Path& folder) const { return root_ && isInside(*root_, files_->realPath(folder)); }
    void requireInsideRoot(const Path& path, const SourceLocation& namedAt) const;
    /// A file that may stand above the root is refused only if it stands inside, and is a link that leads out.
    void refuseLinkOutOfRoot(const Path& path) const;

    /// Returns what `make(diagnostics)` gave the first time for this file and type. Its warnings are repeated to each
    /// caller.
    template <typename T, typename Make>
    std::shared_ptr<const T> cached(const Path& path, Diagnostics& diagnostics, Make make) {
        Entry& entry = entries_[{files_->realPath(path), typeid(T)}];
        if (!entry.value) {
            entry.warnings = {};
            entry.notes = takeNotes(*files_, [&] { entry.value = std::make_shared<const T>(make(entry.warnings)); });
        }
        repeatNotes(*files_, entry.notes);
        diagnostics.absorb(entry.warnings);
        return std::static_pointer_cast<const T>(entry.value);
    }
    template <typename T>
    std::shared_ptr<const T> read(const Path& path, T (*reader)(const Source&, Diagnostics&),
                                  Diagnostics& diagnostics) {
        return cached<T>(path, diagnostics, [&](Diagnostics& own) { return reader(files_->read(path), own); });
    }

    std::shared_ptr<const ImageAsset> image(const Path& path);
    std::shared_ptr<const FontFace> font(const Path& path) { return font(*files_, path, 0); }
    /// The face is null if no installed font will do.
    const MatchedFont& systemFont(const FontRequest& request);

    /// Keeps the images that were asked for since the last call. Of the others, it keeps the latest that fit in
    /// `bytes`, so that a suite's memory does not grow with its length.
    void trim(std::size_t bytes);

private:
    std::shared_ptr<const FontFace> font(const FileSystem& files, const Path& path, int faceIndex);

    struct Entry {
        std::shared_ptr<const void> value;
        Diagnostics warnings;
        FileNotes notes;
    };

    /// A real path has one spelling, and text is much quicker to compare than a path's steps are.
    struct BySpelling {
        bool operator()(const Path& a, const Path& b) const { return a.native() < b.native(); }
        template <typename Second>
        bool operator()(const std::pair<Path, Second>& a, const std::pair<Path, Second>& b) const {
            const int order = a.first.native().compare(b.first.native());
            return order != 0 ? order < 0 : a.second < b.second;
        }
    };

    std::shared_ptr<const FileSystem> files_;
    std::optional<Path> root_;
    std::map<std::pair<Path, std::type_index>, Entry, BySpelling> entries_;
    /// For each image that is kept, this counts how many calls of trim() came before its last use.
    std::map<Path, std::size_t, BySpelling> imageUses_;
    std::size_t trims_ = 0;
    std::map<std::pair<Path, int>, std::shared_ptr<const FontFace>, BySpelling> faces_;
    std::map<FontRequest, MatchedFont> matchedFonts_;
};

}  // namespace quadshot
