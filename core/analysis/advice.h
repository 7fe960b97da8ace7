#pragma once

#include "core/analysis/proposals.h"
#include "core/analysis/scene_files.h"
#include "core/render/backend.h"

namespace quadshot {

/// This is one change, or several that are worth more together, with the count that the batcher gave once they were
/// made.
struct Advice {
    std::vector<Proposal> steps;
    std::size_t drawCalls = 0;
    std::size_t saving = 0;
    /// This says how the picture could change. It is empty if it cannot.
    std::vector<Risk> risks{};
    /// Verification sets it.
    std::optional<ImageDifference> difference{};
    /// This holds the scene's files with all the steps made, if that can be done. The counts are then those of these
    /// files.
    std::optional<SceneFiles> fix{};
    /// The plan is the piece that saves most, and the next best whose savings add to it in full.
    bool isInPlan = false;

    /// Tells whether it needs no script.
    bool isForEditor() const;
    /// Gives the caveats of its steps, each once.
    std::vector<std::string> caveats() const;
    std::vector<std::string> riskTexts() const;
    /// Gives the files that its fix writes, as a user would type them.
    std::vector<std::string> filesToChange() const;
    Json toJson(const NodePaths& paths) const;
};

/// Gives the names of the images that a step packs into atlases.
std::vector<std::string> imagesPackedBy(const Proposal& step);

/// Gives advice for the scene's current frame. What an editor can do comes first, and then the largest saving. With the
/// files that the scene was opened from, a piece that can be written to them has a fix.
std::vector<Advice> advise(const LoadedScene& scene, const std::optional<SceneFiles>& files = {});

/// Gives the places of the pieces, from the largest saving down.
std::vector<std::size_t> largestSavingFirst(std::span<const Advice> advice);

/// Paints the frame with and without each piece of advice, and notes the difference.
void verifyAdvice(const LoadedScene& scene, std::span<Advice> advice, Backend& backend);
/// Paints the frame from the advice's fix, if it has one.
Image paintWith(const LoadedScene& scene, const Advice& advice, Backend& backend);
/// Frames of two sizes differ everywhere.
ImageDifference compareFrames(const Image& before, const Image& after);

/// Of the frames that the scene's settings name, this gives the first with the most draw calls. Advice is for that one.
int mostExpensiveFrame(const LoadedScene& scene);

/// Gives what the current frame would cost under another kind of batching.
std::size_t drawCallsUnder(const LoadedScene& scene, Batching batching);

}  // namespace quadshot
