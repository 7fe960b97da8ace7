#pragma once

#include "core/assets/asset_store.h"
#include "core/import/studio/saved_file.h"

namespace quadshot::studio {

/// Of the file's folder and those above it, the nearest one under which the most of the files that it names exist.
Path guessResourceRoot(const Path& file, const SavedFile& saved, const AssetStore& store);

/// Finds what the files of one screen name. What is missing or damaged comes with a problem that names it.
class Resources {
public:
    /// A file that may not exist.
    struct Found {
        std::optional<Path> file{};
        std::optional<ui::Problem> problem{};
    };

    Resources(Path root, AssetStore& store, Diagnostics& diagnostics)
        : root_(std::move(root)), store_(store), diagnostics_(diagnostics) {}

    /// For the editor's own art. Without them it is blank where its files are absent, as in the engine.
    bool usesStandIns = false;

    /// `what` is such as "font". An empty name has no problem.
    Found find(const std::string& name, std::string_view what) const;
    /// Its frames join those that are known, as in the engine's SpriteFrameCache.
    void addSheet(const std::string& name);
    /// The editor's own art may be absent, and then has only a name.
    ui::AssetRef<ui::FrameAsset> picture(const Resource& resource);
    /// The same, but a file that is missing is looked for among the frames.
    ui::AssetRef<ui::FrameAsset> pictureOrFrame(const Resource& resource);
    ui::AssetRef<ui::FontAsset> font(const SavedNode& node);

private:
    ui::AssetRef<ui::FrameAsset> frameNamed(const Resource& resource);
    ui::AssetRef<ui::FrameAsset> wholeImage(const std::string& name);

    Path root_;
    AssetStore& store_;
    Diagnostics& diagnostics_;
    /// For each sheet that was asked for, why it cannot be used; empty if it can.
    std::map<std::string, std::string> sheetFaults_;
    std::map<std::string, std::shared_ptr<const ui::FrameAsset>> frames_;
    std::map<std::string, ui::AssetRef<ui::FrameAsset>> images_;
};

}  // namespace quadshot::studio
