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
    AtlasSearch(const ProjectScreens& screens, EditVerifier& verifier, AtlasFindings& findings, bool allowsCharLabels)
        : screens_(screens.all()),
          order_(screens.fileByFile()),
          verifier_(verifier),
          findings_(findings),
          allowsCharLabels_(allowsCharLabels) {}

    /// `inside` is a scene or a prefab of the project.
    void run(const Case& inside, std::vector<FixEdit>& edits) { keepHarmless(choose(inside), *inside.config, edits); }

private:
    std::vector<AtlasCandidate> choose(const Case& inside) {
        AssetStore& store = verifier_.current().loader.store();
        const std::unique_ptr<AtlasFolders> folders = atlasFoldersAround(inside.file, store);
        // The survey paints nothing.
        store.decodesOnLoad = false;
        const std::vector<ImageUse> uses = surveyImages(*folders);
        store.decodesOnLoad = true;
        std::vector<AtlasCandidate> chosen = chooseAutoAtlases(uses, *folders);
        for (int round = 0; round < seamRounds && !chosen.empty(); ++round) {
            const std::set<Path> unfit = findUnfitImages(chosen, uses, *inside.config);
            if (unfit.empty()) break;
            for (const Path& image : unfit) folders->keepOffPages(image);
            chosen = chooseAutoAtlases(uses, *folders);
        }
        return chosen;
    }

    /// Gives one result for each screen, and keeps out of `folders` every image whose coordinates a shader may read.
    std::vector<ImageUse> surveyImages(AtlasFolders& folders) {
        Loader& loader = verifier_.current().loader;
        std::vector<ImageUse> uses(screens_.size());
        std::set<Path> seen;
        for (const std::size_t index : order_) {
            const Case& which = screens_[index].which;
            seen.insert(which.entryPath);
            const auto [known, isNew] = findings_.surveys.try_emplace(index);
            auto& [version, survey] = known->second;
            if (isNew || version != verifier_.versionOf(index)) survey = surveyScreen(which.file, which.flags, loader);
            version = verifier_.versionOf(index);
            survey.keepShadedImagesOut(which.file, folders);
            uses[index].bytes = survey.use.bytes;
            if (screens_[index].isTarget) uses[index].changes = survey.use.changes;
        }
        // A file that the settings exclude may still give an image to a shader.
        for (const Path& file : folders.screens()) {
            if (!seen.contains(file)) surveyScreen(file, {}, loader).keepShadedImagesOut(file, folders);
        }
        return uses;
    }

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
        const std::unique_ptr<EditedProject> edited = verifier_.open(filesWith(atlases));
        std::map<std::size_t, Fingerprint> versions = verifier_.versionsUnder(*edited->files);
        for (const std::size_t i : order_) {
            const auto isUndecided = [&](const auto& used) {
                return packed.contains(used.first) && !unfit.contains(used.first) && !seamless_[i].contains(used.first);
            };
            if (std::ranges::none_of(uses[i].bytes, isUndecided)) continue;
            const auto [known, isNew] =
                findings_.seams.try_emplace(combined(combined(verifier_.versionOf(i), i), versions[i]));
            std::set<Path>& seamed = known->second;
            if (isNew) {
                seamed = findImagesWithSeams(screens_[i].which, packed, verifier_.current().loader, edited->loader,
                                             verifier_.comparer());
            }
            for (const auto& [image, bytes] : uses[i].bytes) {
                if (seamed.empty() && packed.contains(image)) seamless_[i].insert(image);
            }
            unfit.insert(seamed.begin(), seamed.end());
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
            verified = verifier_.verify(
                filesWith(atlases),
                {.paintsWholeClips = true, .allowsCharLabels = allowsCharLabels_, .needsSaving = true});
        if (verified) {
            verifier_.keep(std::move(*verified));
            for (const AtlasCandidate& atlas : atlases) {
                const Path shown = verifier_.current().files->fromWorkingFolder(atlas.file);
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
    std::vector<std::size_t> order_;
    EditVerifier& verifier_;
    AtlasFindings& findings_;
    /// Pictures are compared with the original, so they also show the CHAR labels that were kept before.
    bool allowsCharLabels_;
    /// For each screen, this has the images that were on pages in a round in which none of its pixels moved.
    std::map<std::size_t, std::set<Path>> seamless_;
};

}  // namespace

std::vector<FixEdit> addAutoAtlases(const ProjectScreens& screens, const FixPermissions& permissions,
                                    EditVerifier& verifier, AtlasFindings& findings) {
    std::vector<FixEdit> edits;
    std::set<Path> projects;
    for (const Screen& screen : screens.all()) {
        const Case& which = screen.which;
        if (which.error || !isSceneOrPrefab(which.file) || !permissions.allows(ProposalKind::Atlas, *which.config))
            continue;
        const std::optional<Path> project = findProjectAround(which.file, verifier.current().loader);
        if (!project || !projects.insert(*project).second) continue;
        const bool allowsCharLabels = permissions.isAskedFor(ProposalKind::Label, *which.config);
        AtlasSearch(screens, verifier, findings, allowsCharLabels).run(which, edits);
    }
    return edits;
}

}  // namespace quadshot
