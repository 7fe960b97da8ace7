#include "core/fix/fix.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "core/analysis/statistics.h"
#include "core/compare/frame_comparison.h"
#include "core/fix/atlas_search.h"
#include "core/fix/screen_search.h"

namespace quadshot {
namespace {

ScreenCost costOfScreen(LoadedScene& scene) {
    const Statistics counted = FrameCounter().count(scene.director.advanceTo(mostExpensiveFrame(scene)));
    return {counted.drawCalls, counted.textureBytes};
}

/// Text is painted at the screen's scale, so a line may be too wide for the dynamic atlas there.
std::size_t countOnPhone(const Case& which, Loader& loader) {
    Settings flags = which.flags;
    flags.device = "phone";
    Diagnostics discarded;
    LoadedScene scene = loader.load(which.file, flags, discarded);
    return costOfScreen(scene).drawCalls;
}

CaseResult pictureBoth(const Case& which, LoadedScene& before, LoadedScene& after, Backend& backend) {
    FrameDifferences drawn = compareFrames(&before, &after, {after.director.frame().number}, {},
                                           [&](const LoadedScene& /*scene*/) -> Backend& { return backend; });
    return {.name = which.name,
            .file = which.file.string(),
            .drawCalls = drawn.drawCalls,
            .measures = {{"drawCalls", static_cast<double>(drawn.drawCalls), static_cast<double>(drawn.drawCallsBefore),
                          "before"}},
            .pictures = std::move(drawn.pictures),
            .comparison = CaseComparison{.change = drawn.lines.empty() ? Change::Unchanged : Change::Changed,
                                         .wasDrawn = true,
                                         .drawCallsBefore = drawn.drawCallsBefore,
                                         .lines = drawn.lines},
            .platform = std::string(after.description.platform)};
}

}  // namespace

ProjectFixer::ProjectFixer(FixRequest request, Loader& loader, Backend& backend)
    : request_(std::move(request)),
      backend_(backend),
      screens_(request_.paths, request_.flags, loader, request_.assetRoot),
      permissions_(request_.kinds, screens_, loader),
      verifier_(screens_, loader.assets(), request_.assetRoot, backend) {
    if (screens_.all().empty()) throw InputError("no scene was found; give a Creator project, or a folder of scenes");
    // This loader paints nothing more. The first call keeps the images of its last scene.
    loader.store().trim(0);
    loader.store().trim(0);
}

void ProjectFixer::fixAll() {
    // Atlases come first, as they cost a script nothing and leave less for the other kinds to do.
    addAtlases();
    for (bool isOpen = true; isOpen;) {
        const std::size_t known = edits_.size();
        fixScreens();
        isOpen = edits_.size() > known && addAtlases();
    }
    fixOnPhone();
}

void ProjectFixer::fixOnPhone() {
    const std::size_t first = screens_.all().size();
    for (std::size_t index = 0; index < first; ++index) {
        const Screen& screen = screens_.all()[index];
        const Case& which = screen.which;
        if (!screen.isTarget || screen.isPanel || which.error || which.flags.namesScreen()) continue;
        Loader& loader = verifier_.current().loader;
        Diagnostics discarded;
        LoadedScene scene = loader.load(which.file, which.flags, discarded);
        const bool packsScaledText =
            scene.description.dynamicAtlas && scene.description.engine->text.paintsAtFrameScale;
        if (packsScaledText && countOnPhone(which, loader) > costOfScreen(scene).drawCalls) screens_.addOnPhone(index);
    }
    fixScreens(first);
}

bool ProjectFixer::addAtlases() {
    const std::size_t known = edits_.size();
    // A new atlas takes its folder out of the choice, which can open the folder above to another.
    for (bool isOpen = true; isOpen;) {
        std::vector<FixEdit> added = addAutoAtlases(screens_, permissions_, verifier_, atlasFindings_);
        isOpen = !added.empty();
        std::ranges::move(added, std::back_inserter(edits_));
    }
    return edits_.size() > known;
}

void ProjectFixer::fixScreens(std::size_t first) {
    const std::vector<Screen>& screens = screens_.all();
    const auto isSearched = [&](std::size_t index) { return screens[index].isTarget && !screens[index].which.error; };
    std::set<std::size_t> waiting;
    for (std::size_t index = first; index < screens.size(); ++index) {
        if (isSearched(index)) waiting.insert(index);
    }
    // Each edit lowers a count and raises none, so the passes come to an end.
    while (!waiting.empty()) {
        std::set<std::size_t> retried;
        for (auto next = waiting.begin(); next != waiting.end();) {
            const std::size_t index = *next;
            waiting.erase(next);
            const std::vector<std::size_t> reached = improve(index);
            for (const auto& [refused, consulted] : refused_) {
                const auto wasConsulted = [&all = consulted](std::size_t each) { return all.contains(each); };
                if (std::ranges::any_of(reached, wasConsulted)) retried.insert(refused);
            }
            std::ranges::copy_if(reached, std::inserter(waiting, waiting.end()), isSearched);
            next = waiting.lower_bound(index);
        }
        waiting.merge(retried);
    }
}

std::vector<std::size_t> ProjectFixer::improve(std::size_t index) {
    const Case& which = screens_.all()[index].which;
    offers_.erase(index);
    refused_.erase(index);
    std::optional<ScreenSearch::Found> found;
    {
        // The scene borrows the current loader, which keeping an edit replaces.
        Diagnostics discarded;
        LoadedScene scene = verifier_.current().loader.load(which.file, which.flags, discarded);
        if (!scene.document || scene.director.advanceTo(mostExpensiveFrame(scene)).list.draws.size() <= 1) return {};
        const EditedProject& current = verifier_.current();
        const SceneFiles files{which.file, which.flags, request_.assetRoot,      current.files,
                               true,       uses_,       &current.loader.assets()};
        verifier_.takeConsulted();
        ScreenSearch search(which, scene, files, permissions_, verifier_);
        found = search.run();
        if (!found) {
            if (search.wasRefused()) refused_[index] = verifier_.takeConsulted();
            offers_[index] = search.findOffers();
            return {};
        }
    }
    std::vector<std::size_t> reached;
    for (const auto& [each, seen] : found->verified.screens) reached.push_back(each);
    keep(std::move(found->verified), std::move(found->edits));
    return reached;
}

void ProjectFixer::keep(VerifiedEdits verified, std::vector<FixEdit> edits) {
    verifier_.keep(std::move(verified));
    std::ranges::move(edits, std::back_inserter(edits_));
}

void ProjectFixer::take(const Advice& advice, const LoadedScene& scene) {
    std::vector<FixEdit> edits;
    edits.reserve(advice.steps.size());
    for (const Proposal& step : advice.steps) edits.push_back(describeEdit(step, scene, screens_.all()[0].which));
    keep(verifier_.measure(advice.fix.value().files), std::move(edits));
}

std::vector<FixOffer> ProjectFixer::sumOffers() const {
    std::vector<FixOffer> sums;
    for (const auto& [index, offers] : offers_) {
        for (const FixOffer& offer : offers) {
            auto sum = std::ranges::find(sums, offer.kind, &FixOffer::kind);
            if (sum == sums.end()) sum = sums.insert(sum, {offer.kind});
            sum->saving += offer.saving;
            sum->screens += offer.screens;
            sum->moreTextureBytes = std::max(sum->moreTextureBytes, offer.moreTextureBytes);
            for (const std::string& cost : offer.costs) {
                if (std::ranges::count(sum->costs, cost) == 0) sum->costs.push_back(cost);
            }
        }
    }
    std::ranges::stable_sort(sums, std::greater{}, &FixOffer::saving);
    return sums;
}

void ProjectFixer::addScreen(std::size_t index, bool withPictures, FixReport& report) {
    const Screen& screen = screens_.all()[index];
    const Case& which = screen.which;
    const auto seen = verifier_.compared().find(index);
    const bool isReached = seen != verifier_.compared().end();
    if (isReached) report.compared.push_back(which.name);
    const bool isHarmed =
        isReached && (seen->second.gainsDrawCalls || seen->second.difference.largest > unnoticedLevels);
    if (!isHarmed && (screen.isOnPhone || (!screen.isTarget && (!isReached || screen.isPanel)))) return;

    Diagnostics discarded;
    LoadedScene before = verifier_.original().loader.load(which.file, which.flags, discarded);
    FixedScreen fixed{which.name, std::string(before.description.platform), costOfScreen(before)};
    fixed.after = fixed.before;
    report.coversAllPlatforms = report.coversAllPlatforms || (!fixed.platform.empty() && !before.settings.platform);
    if (isReached) {
        Loader& loader = verifier_.current().loader;
        LoadedScene after = loader.load(which.file, which.flags, discarded);
        fixed.after = costOfScreen(after);
        fixed.difference = seen->second.difference;
        fixed.gainsDrawCalls = seen->second.gainsDrawCalls;
        if (!fixed.platform.empty() && !which.flags.namesScreen()) fixed.drawCallsOnPhone = countOnPhone(which, loader);
        if (withPictures) {
            // A director cannot go back, and the two may be at different frames.
            LoadedScene earlier = verifier_.original().loader.load(which.file, which.flags, discarded);
            report.comparison.cases.push_back(pictureBoth(which, earlier, after, backend_));
        }
    }
    report.screens.push_back(std::move(fixed));
}

FixReport ProjectFixer::report(bool withPictures) {
    FixReport report{.files = verifier_.current().files,
                     .edits = edits_,
                     .offers = sumOffers(),
                     .comparison = {.command = "compare", .against = "the files before fix"}};
    for (std::size_t index = 0; index < screens_.all().size(); ++index) {
        const Case& which = screens_.all()[index].which;
        if (which.error) {
            report.unopened.push_back(which.name + ": " + which.error->message);
        } else {
            addScreen(index, withPictures, report);
        }
    }
    return report;
}

}  // namespace quadshot
