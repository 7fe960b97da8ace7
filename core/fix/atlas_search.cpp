#include "core/fix/atlas_search.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <utility>

#include "core/fix/atlas_seams.h"
#include "core/fix/auto_atlases.h"

namespace quadshot {
namespace {

/// Leaving an image out brings other folders into the choice, whose images may have seams in turn.
constexpr int seamRounds = 6;

class AtlasSearch {
public:
    AtlasSearch(std::span<const Screen> screens, EditVerifier& verifier, const std::optional<Path>& assetRoot)
        : screens_(screens),
          verifier_(verifier),
          assetRoot_(assetRoot),
          start_(verifier.current().files, assetRoot, &verifier.current()) {}

    /// `inside` is a scene or a prefab of the project.
    void run(const Case& inside, std::vector<FixEdit>& edits) {
        const std::unique_ptr<AtlasFolders> folders = atlasFoldersAround(inside.file, start_.loader.store());
        dropImages(verifier_.original().loader);
        dropImages(verifier_.current().loader);
        // The survey paints nothing.
        start_.loader.store().decodesOnLoad = false;
        const std::vector<ImageUse> uses = surveyImages(screens_, start_.loader, *folders);
        start_.loader.decodeImagesOnLoad();
        std::vector<AtlasCandidate> chosen = chooseAutoAtlases(uses, *folders);
        for (int round = 0; round < seamRounds && !chosen.empty(); ++round) {
            const std::set<Path> unfit = findUnfitImages(chosen, uses, *inside.config);
            if (unfit.empty()) break;
            for (const Path& image : unfit) folders->keepOffPages(image);
            chosen = chooseAutoAtlases(uses, *folders);
        }
        dropImages(start_.loader);
        keepHarmless(chosen, *inside.config, edits);
    }

private:
    std::shared_ptr<const EditedFiles> filesWith(std::span<const AtlasCandidate> atlases) {
        FileSplices splices;
        for (const AtlasCandidate& atlas : atlases) splices.insert(atlas.splices.begin(), atlas.splices.end());
        return verifier_.current().files->with(splices);
    }

    std::set<Path> findUnfitImages(std::span<const AtlasCandidate> atlases, std::span<const ImageUse> uses,
                                   const Config& config) {
        std::set<Path> packed;
        std::set<Path> unfit;
        for (const AtlasCandidate& atlas : atlases) {
            for (const Path& image : atlas.images) (isKeptFile(image, config) ? unfit : packed).insert(image);
        }
        EditedProject edited(filesWith(atlases), assetRoot_, &start_);
        for (std::size_t i = 0; i < screens_.size(); ++i) {
            const auto isUndecided = [&](const auto& used) {
                return packed.contains(used.first) && !unfit.contains(used.first) && !seamless_[i].contains(used.first);
            };
            if (std::ranges::none_of(uses[i].bytes, isUndecided)) continue;
            std::set<Path> seamed =
                findImagesWithSeams(screens_[i].which, packed, start_.loader, edited.loader, verifier_.comparer());
            for (const auto& [image, bytes] : uses[i].bytes) {
                if (seamed.empty() && packed.contains(image)) seamless_[i].insert(image);
            }
            unfit.merge(seamed);
        }
        return unfit;
    }

    /// All are tried at once, and then each half, as a try may compare the whole project.
    void keepHarmless(std::span<const AtlasCandidate> atlases, const Config& config, std::vector<FixEdit>& edits) {
        if (atlases.empty()) return;
        const auto packsKeptImage = [&](const AtlasCandidate& atlas) {
            return std::ranges::any_of(atlas.images, [&](const Path& image) { return isKeptFile(image, config); });
        };
        std::optional<VerifiedEdits> verified;
        if (std::ranges::none_of(atlases, packsKeptImage))
            verified = verifier_.verify(filesWith(atlases), {.paintsWholeClips = true, .needsSaving = true});
        if (verified) {
            verifier_.keep(std::move(*verified));
            dropImages(verifier_.current().loader);
            for (const AtlasCandidate& atlas : atlases) {
                const Path shown = start_.files->fromWorkingFolder(atlas.file);
                edits.push_back({ProposalKind::Atlas, "", "add " + shown.generic_string() + " to " + atlas.words});
            }
        } else if (atlases.size() == 1) {
            keepHarmless(atlases.front().otherwise, config, edits);
        } else {
            keepHarmless(atlases.first(atlases.size() / 2), config, edits);
            keepHarmless(atlases.subspan(atlases.size() / 2), config, edits);
        }
    }

    std::span<const Screen> screens_;
    EditVerifier& verifier_;
    const std::optional<Path>& assetRoot_;
    /// The verifier replaces its own loader with each edit that it keeps.
    EditedProject start_;
    /// For each screen, the images that were on pages in a round in which none of its pixels moved.
    std::map<std::size_t, std::set<Path>> seamless_;
};

}  // namespace

std::vector<FixEdit> addAutoAtlases(const ProjectScreens& screens, const FixPermissions& permissions,
                                    EditVerifier& verifier, const std::optional<Path>& assetRoot) {
    std::vector<FixEdit> edits;
    std::set<Path> projects;
    for (const Screen& screen : screens.all()) {
        const Case& which = screen.which;
        if (which.error || !mayHaveAutoAtlases(which.file) || !permissions.allows(ProposalKind::Atlas, *which.config))
            continue;
        const std::optional<Path> project = findProjectAround(which.file, verifier.current().loader);
        if (project && projects.insert(*project).second)
            AtlasSearch(screens.all(), verifier, assetRoot).run(which, edits);
    }
    return edits;
}

}  // namespace quadshot
