#pragma once

#include <functional>

#include "core/import/creator/asset_index.h"
#include "core/import/creator/auto_atlases.h"
#include "core/import/creator/clip_builder.h"
#include "core/import/creator/saved_object.h"
#include "core/import/project_assets.h"
#include "core/ui/assets.h"
#include "core/ui/clip.h"

namespace quadshot::creator {

/// Follows {"__uuid__": u} to the assets of a Document, each made once. How a meta is read is the version's to say.
class AssetResolver : public ProjectAssets {
public:
    AssetResolver(const AssetIndex& index, AssetStore& store) : index_(index), store_(store) {}

    const AssetIndex& index() const { return index_; }
    AssetStore& store() const { return store_; }

    /// These take the reference, and the object that holds it.
    ui::AssetRef<ui::FrameAsset> frame(const Json& reference, const SavedObject& user) {
        return follow(frames_, &AssetResolver::makeFrame, reference, user);
    }
    ui::AssetRef<ui::FontAsset> font(const Json& reference, const SavedObject& user) {
        return follow(fonts_, &AssetResolver::makeFont, reference, user);
    }
    ui::AssetRef<ui::MaterialAsset> material(const Json& reference, const SavedObject& user) {
        return follow(materials_, &AssetResolver::makeMaterial, reference, user);
    }

    ui::AssetRef<ui::AtlasAsset> atlas(const Json& reference, const SavedObject& user) {
        return follow(atlases_, &AssetResolver::makeAtlas, reference, user);
    }

    ui::AssetRef<ui::ClipAsset> clip(const Json& reference, const SavedObject& user) {
        return follow(clips_, &AssetResolver::makeClip, reference, user);
    }
    ui::AssetRef<ui::FrameAsset> frameWithUuid(const std::string& uuid) { return makeFrame(uuid); }

    std::optional<Place> placeOf(const std::string& uuid) const final;
    std::unique_ptr<SavedValues> savedValuesOf(const ui::Document& document, const std::string& opened) const final;
    std::vector<std::string> uuids() const final { return index_.uuids(); }
    std::vector<Path> filesEndingIn(std::string_view extension) const final { return index_.filesEndingIn(extension); }
    const std::string& uuidOfFile(const Path& file) final;
    ui::AssetRef<void> assetWithUuid(ui::AssetKind kind, const std::string& uuid) final;
    ui::SizedImage wholeImage(const Path& file) final;
    /// Gives what is left of a tileset's image, if the engine takes its tiles from a trimmed frame.
    virtual std::optional<Rect> trimOfTileset(const Path& /*file*/) { return std::nullopt; }
    ui::AssetRef<ui::FrameAsset> frameInFile(const Path& file, const std::string& name) final;

    /// Gives the reference the name that reports show.
    template <typename T>
    ui::AssetRef<T> named(ui::AssetRef<T> reference, const std::string& uuid) const {
        if (!uuid.empty())
            reference.name = std::make_shared<const ui::AssetName>(ui::AssetName{shownNameOf(uuid), uuid});
        return reference;
    }

    /// Gives the asset if its file is there. Otherwise it gives null, and `problem` skips the node and says why.
    const Asset* find(const std::string& uuid, std::string_view what, std::optional<ui::Problem>& problem);
    /// Gives nothing, and sets `problem`, if the prefab is missing or damaged.
    std::optional<SavedFile> prefab(const std::string& uuid, std::optional<ui::Problem>& problem,
                                    Diagnostics& diagnostics);
    /// Gives null if there is no such image.
    std::shared_ptr<const ui::ImageAsset> imageWithUuid(const std::string& uuid) {
        std::optional<ui::Problem> ignored;
        return makeImage(uuid, ignored);
    }
    /// Runs `read` on a file that is a `what`, and returns a problem of this `kind` if the file is damaged.
    /// Throws if it is over a limit, or outside the asset root.
    std::optional<ui::Problem> tryReading(const Path& file, std::string_view what, const std::function<void()>& read,
                                          Warning kind = Warning::Skipped) const;
    /// Reads an asset that is JSON.
    SavedFile contents(const Asset& asset, Diagnostics& diagnostics);

protected:
    virtual ui::AssetRef<ui::FrameAsset> makeFrame(const std::string& uuid) = 0;
    /// Gives null, and sets `problem`, if there is no such image.
    virtual std::shared_ptr<const ui::ImageAsset> makeImage(const std::string& uuid,
                                                            std::optional<ui::Problem>& problem) = 0;
    virtual ui::AssetRef<ui::FontAsset> makeFont(const std::string& uuid) = 0;
    virtual ui::AssetRef<ui::MaterialAsset> makeMaterial(const std::string& uuid) = 0;
    virtual ui::ClipAsset readClip(const SavedFile& file, const FindFrame& findFrame) const = 0;

    /// Gives a material's file and contents. If it is missing or damaged, this gives nothing, and sets a problem that
    /// skips no node.
    std::optional<std::pair<Path, Json>> readMaterial(const std::string& uuid, std::optional<ui::Problem>& problem);
    /// Reads the properties and macros that a material gives one pass.
    ui::EffectUse::Pass readPass(const Json& props, const Json& defines, const Path& material);
    AutoAtlases::Frames packedFramesOf(const Asset& image, std::optional<ui::Problem>& problem) {
        return autoAtlases_.framesOf(image, problem);
    }
    /// Finds where the asset's meta says that it is not packable, if `keys` do.
    static std::optional<ui::FilePosition> findUnpackable(const Asset& asset, const Json& keys);
    static ui::Problem customEffectProblem(const Path& material, const std::optional<ui::Problem>& cause);
    /// Reads the trim, offset and border keys, which all versions share.
    static std::shared_ptr<const ui::FrameAsset> readFrame(const Asset& asset, const Json& keys,
                                                           std::shared_ptr<const ui::ImageAsset> image);
    static std::shared_ptr<const ui::FrameAsset> standInFrame(const BuiltinArt& art, Vec2 caps);
    /// Makes a font from a label atlas's keys. The result has a problem if they make no font.
    static ui::AssetRef<ui::FontAsset> readCharMap(const Json& keys, ui::FontAsset font);

private:
    ui::AssetRef<ui::ClipAsset> makeClip(const std::string& uuid);
    ui::AssetRef<ui::AtlasAsset> makeAtlas(const std::string& uuid);

    std::string shownNameOf(const std::string& uuid) const;

    template <typename T>
    using Known = std::unordered_map<std::string, ui::AssetRef<T>>;

    template <typename T>
    const ui::AssetRef<T>& recall(Known<T>& known, ui::AssetRef<T> (AssetResolver::*make)(const std::string&),
                                  const std::string& uuid) {
        if (!known.contains(uuid)) known[uuid] = named((this->*make)(uuid), uuid);
        return known[uuid];
    }
    template <typename T>
    ui::AssetRef<T> follow(Known<T>& known, ui::AssetRef<T> (AssetResolver::*make)(const std::string&),
                           const Json& reference, const SavedObject& user) {
        const std::string& uuid = reference["__uuid__"].text();
        if (uuid.empty()) return {};
        ui::AssetRef<T> found = recall(known, make, uuid);
        if (found.problem) found.problem->at = user.positionOf(reference);
        return found;
    }

    const AssetIndex& index_;
    AssetStore& store_;
    AutoAtlases autoAtlases_{index_, store_};
    Known<ui::FrameAsset> frames_;
    Known<ui::AtlasAsset> atlases_;
    Known<ui::ClipAsset> clips_;
    Known<ui::FontAsset> fonts_;
    Known<ui::MaterialAsset> materials_;
    /// This says why an asset cannot be used. The text is empty if it can.
    std::unordered_map<const Asset*, std::string> faults_;
    std::unordered_map<const Asset*, SavedFile> contents_;
    std::unordered_map<std::string, std::string> uuids_;
};

/// Windows and macOS would find a file whose name differs only in case, so such a project works there.
std::optional<Path> findInOtherCase(AssetStore& store, const Path& file);

}  // namespace quadshot::creator
