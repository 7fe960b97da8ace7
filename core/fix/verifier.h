#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/fix/screens.h"
#include "core/fix/tile_comparer.h"
#include "core/platform/edited_files.h"
#include "core/render/backend.h"

namespace quadshot {

/// Whether "keep" in the settings names the file, or the one that it is the .meta of.
bool isKeptFile(Path file, const Config& config);

/// A project's files with some edits, and what opens scenes from them.
struct EditedProject {
    /// `earlier` is the same project with other edits, which knows the images that are not damaged.
    EditedProject(std::shared_ptr<const EditedFiles> edited, const std::optional<Path>& assetRoot,
                  const EditedProject* earlier = nullptr);

    std::shared_ptr<const EditedFiles> files;
    Loader loader;
};

/// Frees the pixels that only the loader holds.
void dropImages(Loader& loader);

/// Opens a scene with the images that it has in `opened`, which came from `from`. No edit changes an image's file, so
/// none is decoded again.
LoadedScene openWithSameImages(const LoadedScene& opened, Loader& from, const Case& which, const Settings& flags,
                               Loader& loader, Diagnostics& diagnostics);

/// How closely an edit has to be looked at.
struct Scrutiny {
    /// Every frame of a clip is painted, and not only a few. All of them are always counted.
    bool paintsWholeClips = false;
    /// Pixels may move inside the box of a label that has taken or left the CHAR cache.
    bool allowsCharLabels = false;
    /// Edits that save no draw call are refused, which spares painting their clips.
    bool needsSaving = false;
};

/// What the verifier saw of one screen under some edits.
struct ScreenComparison {
    /// These are for each frame on each platform, in the order that is fixed for the screen.
    std::vector<std::size_t> drawCalls{};
    /// It is that of the frame which differs most from the original.
    ImageDifference difference{};
    /// A player could see a change, outside the boxes in which the scrutiny allows one.
    bool movesPicture = false;
    /// A changed image belongs to a node that is skipped, or whose effect may read its coordinates.
    bool hasUnseenEffect = false;
    /// Some frame has more draw calls than in the original, on some platform.
    bool gainsDrawCalls = false;
    /// Its clips are long, so it is painted only once all counts have passed.
    bool awaitsPainting = false;
};

/// Edits that harm no screen.
struct VerifiedEdits {
    std::unique_ptr<EditedProject> project;
    /// It has each screen that the edits reach, by its index.
    std::map<std::size_t, ScreenComparison> screens{};
    /// It is the sum over all their frames and platforms.
    std::size_t saving = 0;
};

/// Holds the edits that were kept so far, and compares further ones on every screen that they reach.
class EditVerifier {
public:
    EditVerifier(const ProjectScreens& screens, const std::shared_ptr<const FileSystem>& files,
                 std::optional<Path> assetRoot, Backend& backend);

    EditedProject& original() { return original_; }
    TileComparer& comparer() { return comparer_; }
    EditedProject& current() { return *current_; }

    /// `files` are the current ones with more edits. It gives nothing if they move a pixel of the original, add a draw
    /// call to the current count, change a file that the settings keep, or reach something that cannot be seen.
    std::optional<VerifiedEdits> verify(std::shared_ptr<const EditedFiles> files, Scrutiny scrutiny);
    /// Compares them in the same way, but refuses nothing.
    VerifiedEdits measure(std::shared_ptr<const EditedFiles> files);
    void keep(VerifiedEdits edits);

    /// It has the screens that the kept edits reach.
    const std::map<std::size_t, ScreenComparison>& compared() const { return compared_; }

private:
    std::vector<Path> changedIn(const EditedFiles& files) const;
    /// With `stopsAtHarm`, the draw calls of a screen that is harmed are not all counted, and long clips are
    /// left to keepsPictures().
    ScreenComparison compare(std::size_t index, EditedProject& edited, Scrutiny scrutiny, bool stopsAtHarm);
    void comparePictures(const LoadedScene& before, const LoadedScene& after, Scrutiny scrutiny,
                         ScreenComparison& found);
    bool keepsPictures(std::size_t index, Scrutiny scrutiny, VerifiedEdits& edits);
    /// Adds what it saw to `edits`.
    bool isHarmless(std::size_t index, Scrutiny scrutiny, VerifiedEdits& edits);
    const std::vector<std::size_t>& drawCallsNow(std::size_t index);

    const ProjectScreens& screens_;
    std::optional<Path> assetRoot_;
    Backend& backend_;
    EditedProject original_;
    std::unique_ptr<EditedProject> current_;
    std::map<std::size_t, ScreenComparison> compared_;
    std::map<std::size_t, std::vector<std::size_t>> originalDrawCalls_;
    TileComparer comparer_;
    /// These screens have refused an edit. They are asked first, as the next try is often much like the last.
    std::set<std::size_t> refusers_;
};

}  // namespace quadshot
