#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/fix/screens.h"
#include "core/fix/tile_comparer.h"
#include "core/platform/edited_files.h"
#include "core/render/backend.h"

namespace quadshot {

/// Tells whether "keep" in the settings names the file, or the one that it is the .meta of.
bool isKeptFile(Path file, const Config& config);

/// This holds a project's files with some edits, and what opens scenes from them.
struct EditedProject {
    /// `earlier` has read another version of the project. All that the `changed` files leave as it was is taken over.
    EditedProject(std::shared_ptr<const EditedFiles> edited, const std::optional<Path>& assetRoot,
                  const AssetStore& earlier, std::span<const Path> changed = {});

    std::shared_ptr<const EditedFiles> files;
    Loader loader;
};

/// This says how closely an edit has to be looked at.
struct Scrutiny {
    /// Every frame of a clip is painted, and not only a few. All of them are always counted.
    bool paintsWholeClips = false;
    /// Pixels may move inside the box of a label that has taken or left the CHAR cache.
    bool allowsCharLabels = false;
    /// Edits that save no draw call are refused, which spares painting their clips.
    bool needsSaving = false;
};

/// This holds what the verifier saw of one screen under some edits.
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
    /// Its clips are long, so it is painted only once the counts of all screens have shown a saving.
    bool awaitsPainting = false;
    /// See EditVerifier::versionOf().
    Fingerprint version = 0;
};

/// These are edits that harm no screen.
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
    /// `opened` has read the files as they are on the disk.
    EditVerifier(const ProjectScreens& screens, const AssetStore& opened, std::optional<Path> assetRoot,
                 Backend& backend);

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
    /// Stands for the kept edits that reach the screen. It opens in the same way whenever this is the same.
    Fingerprint versionOf(std::size_t index) const;
    /// Gives the versions of the screens that `files` would change.
    std::map<std::size_t, Fingerprint> versionsUnder(const EditedFiles& files) const;
    /// Gives the screens that verify() has reached since the last call.
    std::set<std::size_t> takeConsulted() { return std::exchange(consulted_, {}); }
    std::unique_ptr<EditedProject> open(std::shared_ptr<const EditedFiles> files);

private:
    /// The screens that have refused an edit come first, and the others file by file.
    std::vector<std::size_t> inOrderOfAsking(const std::map<std::size_t, Fingerprint>& versions) const;
    void remember(std::size_t index, Scrutiny scrutiny, const ScreenComparison& seen);
    /// With `stopsAtHarm`, the draw calls of a screen that is harmed are not all counted, and long clips may be
    /// left to keepsPictures().
    ScreenComparison compare(std::size_t index, EditedProject& edited, Scrutiny scrutiny, bool stopsAtHarm);
    void comparePictures(const LoadedScene& before, const LoadedScene& after, Scrutiny scrutiny,
                         ScreenComparison& found);
    bool keepsPictures(std::size_t index, Scrutiny scrutiny, VerifiedEdits& edits);
    /// Adds what it saw to `edits`.
    bool isHarmless(std::size_t index, Fingerprint version, Scrutiny scrutiny, VerifiedEdits& edits);
    const std::vector<std::size_t>& drawCallsNow(std::size_t index);

    const ProjectScreens& screens_;
    std::optional<Path> assetRoot_;
    EditedProject original_;
    std::unique_ptr<EditedProject> current_;
    std::map<std::size_t, ScreenComparison> compared_;
    std::map<std::size_t, std::vector<std::size_t>> originalDrawCalls_;
    TileComparer comparer_;
    /// These screens have refused an edit. They are asked first, as the next try is often much like the last.
    std::set<std::size_t> refusers_;
    std::set<std::size_t> consulted_;
    /// It has what was seen of each version of a screen under each scrutiny, as a search often comes back to one.
    std::map<Fingerprint, ScreenComparison> seen_;
    std::size_t countsSeen_ = 0;
};

}  // namespace quadshot
