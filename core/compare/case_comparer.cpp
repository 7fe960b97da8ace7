#include "core/compare/case_comparer.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <vector>

#include <fmt/format.h>

#include "core/base/failure.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/compare/blind_spots.h"
#include "core/compare/broken_references.h"
#include "core/compare/clip_comparison.h"
#include "core/compare/outline_changes.h"
#include "core/import/saved_values.h"
#include "core/scene/damage_check.h"

namespace quadshot {
namespace {

using EarlierRole = ComparedSuite::Earlier::Role;

constexpr std::size_t maxFilesNamed = 5;

std::string shownName(const std::string& file, const FileSystem& files) {
    return files.fromWorkingFolder(file).string();
}

/// Gives the files that have changed, apart from the scene's own.
std::vector<std::string> otherChangedFiles(const LoadedScene& scene, const FileNotes& notes, const Versions& versions) {
    const FileSystem& files = versions.now.files();
    const std::string own = files.realPath(scene.description.file).string();
    std::vector<std::string> names;
    for (const std::string& file : notes.changed) {
        if (file != own && file != own + ".meta" && !files.isFolder(file) && !versions.earlier->isFolder(file))
            names.push_back(shownName(file, files));
    }
    return names;
}

/// Each reader says "no file", "no frame" or "no node" of a name that leads nowhere.
bool isBrokenByReference(const Case& which, const CaseResult& result, const FileNotes& notes, const FileSystem& files) {
    const bool isEdited = notes.changed.contains(files.realPath(which.file).string());
    return result.verdict == Verdict::Errored && which.config &&
           std::ranges::all_of(result.findings, [&](const Finding& finding) {
               return !finding.kind && (!isEdited || finding.message.starts_with("no "));
           });
}

/// A change may reach a scene through a file that only a hidden panel shows.
void readFilesWithPanels(const Case& which, Loader& loader) {
    if (!which.hasHiddenCases && which.flags.shown.empty()) {
        Settings flags = which.flags;
        flags.shown = {"/**"};
        try {
            loader.readFilesOf(which.file, flags);
            return;
        } catch (const InputError&) {
            // No player sees all panels at once, so only the scene as it is saved has to open.
        }
    }
    loader.readFilesOf(which.file, which.flags);
}

/// The machine failed, so nothing is known of the earlier version. That is no pass.
CaseResult unseen(const Case& which, const Diagnostic& cause) {
    CaseResult result{.name = which.name, .file = which.file.string(), .comparison = CaseComparison{Change::Changed}};
    result.add(Verdict::Fault, {"cannot load the earlier version: " + cause.message, {result.file}});
    return result;
}

void addClipDifferences(ClipDifferences played, FrameDifferences& drawn, CaseComparison& comparison) {
    if (drawn.lines.empty()) drawn.pictures.clear();
    const auto isSame = [&](const Pictures& shown) { return shown.difference == played.pictures.difference; };
    if (std::ranges::none_of(drawn.pictures, isSame)) drawn.pictures.push_back(std::move(played.pictures));
    drawn.lines.push_back(std::move(played.line));
    if (!drawn.beyondTolerance) drawn.beyondTolerance = std::move(played.beyondTolerance);
    comparison.film = std::move(played.film);
    drawn.folded.merge(played.folded);
}

}  // namespace

CaseResult CaseComparer::compare(const Case& which) {
    const Stopwatch watch;
    const auto found = suite_.earlier.find(which.name);
    const bool wasFoundAlike = found == suite_.earlier.end();
    if (!wasFoundAlike && found->second.role == EarlierRole::Removed) return reportRemoved(which, found->second);

    std::optional<Diagnostic> error = which.error;
    FileNotes notes = takeNotes(versions_.now.files(), [&] {
        try {
            if (!error) readFilesWithPanels(which, versions_.now);
        } catch (const std::exception& failure) {
            error = Failure::of(failure).diagnostic;
        }
    });
    if (which.error && !wasFoundAlike) notes.changed.insert(versions_.now.files().realPath(which.file).string());

    CaseResult result =
        wasFoundAlike && !notes.hasChange()
            ? reportUnaffected(which, error)
            : drawBoth(which, wasFoundAlike ? Earlier{EarlierRole::SameCase, which} : found->second, notes);
    warnOfUnversioned(which, notes, result);
    result.seconds = watch.seconds();
    return result;
}

CaseResult CaseComparer::reportRemoved(const Case& which, const Earlier& removed) {
    const Case& earlier = removed.which;
    CaseResult result{.name = which.name, .file = which.file.string(), .comparison = CaseComparison{Change::Removed}};
    versions_.earlier->takeUnfetched();
    // It is gone whether or not it can be drawn.
    runCase(earlier, versions_.before, false, [&](LoadedScene& scene, CaseResult& /*own*/) {
        FrameDifferences frames = compareFrames(&scene, nullptr, *earlier.goldenFrames, {}, options_.backendFor);
        if (!versions_.earlier->takeUnfetched().empty()) return;
        result.comparison->drawCallsBefore = frames.drawCallsBefore;
        result.pictures = std::move(frames.pictures);
    });
    // A size or a language that is taken out of quadshot.json hides no rise. The plain case judges hidden panels.
    if (removed.remaining && earlier.flags.shown == removed.remaining->flags.shown) {
        for (Finding& rise : findRisesWithEarlierSettings(earlier, *removed.remaining, versions_, gateOptions()))
            result.add(Verdict::Failed, std::move(rise));
    }
    if (options_.failOn == FailOn::Pixels) result.add(Verdict::Failed, {"the scene was removed", {result.file}});
    return result;
}

CaseResult CaseComparer::reportUnaffected(const Case& which, const std::optional<Diagnostic>& error) {
    CaseResult result{.name = which.name, .file = which.file.string(), .comparison = CaseComparison{}};
    if (error) {
        // An old fault in one scene is not this change's. One in the settings would hide the changes in all.
        const bool mayBeSettings = !which.config || which.flags.language || !which.flags.shown.empty();
        const SourceLocation location = error->location.file.empty() ? SourceLocation{result.file} : error->location;
        if (mayBeSettings) {
            result.add(Verdict::Errored, {error->message, location});
        } else {
            Diagnostics diagnostics(options_.strict);
            diagnostics.setLevels(which.config->settingsFor(which.entryPath).warnings);
            diagnostics.warn(Warning::NotCompared, location, "the scene opens in neither version: " + error->message);
            result.addWarnings(diagnostics.takeNew());
        }
    } else if (options_.coverage) {
        runCase(which, versions_.now, false, [&](LoadedScene& scene, CaseResult& /*own*/) {
            scene.director.advanceTo(scene.frameOfGolden(which.goldenFrames->back()));
            result.coverage.emplace().observe(scene, versions_.now.files());
        });
    }
    return result;
}

CaseResult CaseComparer::drawBoth(const Case& which, const Earlier& earlier, const FileNotes& notes) {
    versions_.earlier->takeUnfetched();
    std::optional<CaseResult> result;
    std::optional<Diagnostic> earlierError = earlier.which.error;
    if (earlier.role != EarlierRole::None && !earlierError) {
        try {
            Diagnostics discarded;
            LoadedScene before = versions_.before.load(earlier.which.file, earlier.which.flags, discarded);
            // Damaged pixels are found only now, and must not count against the later version.
            for (const Texture& texture : before.description.textures) {
                if (texture.bitmap) bitmapToCheck(texture, before.description, versions_.before.assets())->top();
            }
            result = draw(which, earlier, &before, notes);
            if (isBrokenByReference(which, *result, notes, versions_.now.files())) {
                result->verdict = Verdict::Failed;
                for (Finding& finding : result->findings)
                    finding.message = "a reference newly broke: " + finding.message;
            }
        } catch (const std::exception& error) {
            const Failure failure = Failure::of(error);
            if (failure.cause != Failure::Cause::Input) return unseen(which, failure.diagnostic);
            earlierError = failure.diagnostic;
        }
    }
    // Excluding a scene that did not open hides nothing.
    if (earlierError && which.config && which.config->excludes(which.entryPath))
        return {.name = which.name, .file = which.file.string(), .comparison = CaseComparison{Change::Removed}};
    if (!result) result = draw(which, earlier, nullptr, notes);

    CaseComparison& comparison = result->comparison.value();
    if (earlierError) comparison.lines.push_back("the earlier version does not open: " + earlierError->message);
    if (earlier.role != EarlierRole::None && earlier.which.entryPath != which.entryPath)
        comparison.renamedFrom = earlier.which.file.string();
    refuseUnfetched(notes, *result);
    return std::move(*result);
}

CaseResult CaseComparer::draw(const Case& which, const Earlier& earlier, LoadedScene* before, const FileNotes& notes) {
    const bool isNew = earlier.role != EarlierRole::SameCase;
    const CaseComparison untold{isNew ? Change::Added : Change::Changed};
    CaseResult result = runCase(which, versions_.now, options_.strict, [&](LoadedScene& now, CaseResult& own) {
        own.comparison = untold;
        now.director.takesShortCuts = options_.takesShortCuts;
        if (before != nullptr && !isNew) {
            before->director.takesShortCuts = options_.takesShortCuts;
            compareScenes(earlier.which, *before, which, now, notes, own);
        } else {
            FrameDifferences frames = compareFrames(nullptr, &now, *which.goldenFrames, {}, options_.backendFor);
            own.drawCalls = frames.drawCalls;
            own.pictures = std::move(frames.pictures);
            if (options_.failOn == FailOn::Pixels)
                own.add(Verdict::Failed, {"there is no earlier picture", {own.file}});
        }
        own.comparison->wasDrawn = true;
        // Of a scene that did not open, nothing tells which references were broken already.
        if (before != nullptr || earlier.role == EarlierRole::None) {
            for (Finding& finding : findNewlyBroken(before, now)) {
                own.add(Verdict::Failed, std::move(finding));
                own.comparison->hasLoss = true;
            }
        }
        if (own.isBad()) own.comparison->change = untold.change;
        if (own.comparison->change == Change::Unchanged) own.pictures.clear();
        if (options_.coverage) own.coverage.emplace().observe(now, versions_.now.files());
    });
    if (!result.comparison) result.comparison = untold;
    return result;
}

DrawCallChanges CaseComparer::judge(const Case& before, const Case& now, const FileNotes& notes, FoldedLines& folded) {
    DrawCallChanges counts = judgeDrawCalls(before, now, versions_, gateOptions());
    const auto isSettings = [](const std::string& file) { return Path(file).filename() == Config::fileName; };
    const bool maySettingsDiffer = before.entryPath != now.entryPath || std::ranges::any_of(notes.changed, isSettings);
    if (counts.rises.empty() && maySettingsDiffer)
        counts.rises = findRisesWithEarlierSettings(before, now, versions_, gateOptions());

    // No picture shows these files, so nothing else would tell that they changed.
    const FileSystem& files = versions_.now.files();
    const FileNotes ofShown = takeNotes(files, [&] { versions_.now.readFilesOf(now.file, now.flags); });
    std::vector<std::string> names;
    for (const std::string& file : notes.changed) {
        if (!ofShown.changed.contains(file) && !files.isFolder(file)) names.push_back(shownName(file, files));
    }
    if (!names.empty())
        counts.lines.push_back(
            foldIntoLine("changed files that only its hidden panels use: ", maxFilesNamed, names, folded));
    return counts;
}

void CaseComparer::compareScenes(const Case& earlier, LoadedScene& before, const Case& which, LoadedScene& now,
                                 const FileNotes& notes, CaseResult& result) {
    FrameNumbers frames;
    std::ranges::set_union(*which.goldenFrames, *earlier.goldenFrames, std::back_inserter(frames));
    DrawCallChanges counts = judge(earlier, which, notes, result.comparison.value().folded);
    Settings defaults;
    defaults.golden = options_.tolerance;
    Settings settings = now.settings;
    settings.fillFrom(defaults);
    OutlineChanges edits = describeSceneChanges(before, versions_.before, now, versions_.now);
    FrameDifferences drawn = compareFrames(&before, &now, frames, settings.golden, options_.backendFor);
    // A change that the still picture shows needs no clip to be played, unless the clip itself may have changed.
    if (counts.lastClipFrame > 0 && (!drawn.beyondTolerance || std::ranges::any_of(notes.changed, isBehaviourAsset))) {
        const ClipOptions clipOptions{.lastFrame = counts.lastClipFrame,
                                      .tolerance = settings.golden,
                                      .takesShortCuts = options_.takesShortCuts,
                                      .makesFilm = options_.makesFilms,
                                      .backendFor = options_.backendFor};
        if (auto played = compareClips(earlier, which, versions_, clipOptions))
            addClipDifferences(std::move(*played), drawn, result.comparison.value());
    }
    result.drawCalls = counts.now;
    result.pictures = std::move(drawn.pictures);
    result.measures.push_back(
        {"drawCalls", static_cast<double>(counts.now), static_cast<double>(counts.before), "before"});

    CaseComparison& comparison = result.comparison.value();
    comparison.drawCallsBefore = counts.before;
    comparison.location = edits.location.file.empty() ? SourceLocation{result.file} : edits.location;
    for (Finding& rise : counts.rises) result.add(Verdict::Failed, std::move(rise));
    if (drawn.beyondTolerance && options_.failOn == FailOn::Pixels)
        result.add(Verdict::Failed, {drawn.beyondTolerance->message, comparison.location});

    std::vector<std::string> otherFiles = otherChangedFiles(now, notes, versions_);
    comparison.lines = std::move(edits.lines);
    comparison.folded.merge(edits.folded);
    comparison.folded.merge(drawn.folded);
    comparison.hasLoss = now.skipped.size() > before.skipped.size();
    if (before.skipped.size() != now.skipped.size())
        comparison.lines.push_back(fmt::format("skipped nodes {} -> {}", before.skipped.size(), now.skipped.size()));
    std::ranges::move(counts.lines, std::back_inserter(comparison.lines));
    if (comparison.lines.empty() && drawn.lines.empty()) {
        const std::string blindSpot = describeBlindSpot(before, now, otherFiles, versions_);
        if (blindSpot.empty()) {
            comparison.change = Change::Unchanged;
            return;
        }
        comparison.lines.push_back(blindSpot);
    }

    if (!otherFiles.empty())
        comparison.lines.push_back(
            foldIntoLine("changed files that it uses: ", maxFilesNamed, std::move(otherFiles), comparison.folded));
    if (drawn.lines.empty()) drawn.lines.emplace_back("the picture is the same");
    std::ranges::move(drawn.lines, std::back_inserter(comparison.lines));
}

void CaseComparer::warnOfUnversioned(const Case& which, const FileNotes& notes, CaseResult& result) const {
    if (notes.unversioned.empty()) return;
    Diagnostics diagnostics(options_.strict);
    if (which.config) diagnostics.setLevels(which.config->settingsFor(which.entryPath).warnings);
    for (const std::string& file : notes.unversioned)
        diagnostics.warn(Warning::NotCompared, {shownName(file, versions_.now.files())},
                         "git does not keep this file, so both versions use it as it is now");
    result.addWarnings(diagnostics.takeNew());
}

void CaseComparer::refuseUnfetched(const FileNotes& notes, CaseResult& result) const {
    const std::set<std::string> earlier = versions_.earlier->takeUnfetched();
    if (notes.unfetched.empty() && earlier.empty()) return;
    result = {.name = result.name,
              .file = result.file,
              .comparison = CaseComparison{std::max(result.comparison.value().change, Change::Changed)}};
    const auto refuse = [&](const std::string& file, const std::string& why) {
        result.add(Verdict::Errored, {why, {shownName(file, versions_.now.files())}});
    };
    for (const std::string& file : notes.unfetched)
        refuse(file, "the file is only a Git LFS pointer; run `git lfs pull`");
    for (const std::string& file : earlier) {
        if (!notes.unfetched.contains(file) || notes.changed.contains(file))
            refuse(file, versions_.earlier->describeUnfetched(file));
    }
}

}  // namespace quadshot
