#include "core/check/suite.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/failure.h"
#include "core/base/limits.h"
#include "core/base/stopwatch.h"
#include "core/base/text.h"
#include "core/check/scene_glance.h"
#include "core/check/scene_search.h"
#include "core/platform/worker_pool.h"
#include "core/ui/language.h"

namespace quadshot {
namespace {

class SuiteFinder {
public:
    SuiteFinder(const Settings& flags, Loader& loader, std::optional<double> timeLimit,
                const std::unordered_set<std::string>& passedOver)
        : flags_(flags), loader_(loader), files_(loader.files()), timeLimit_(timeLimit), passedOver_(passedOver) {}

    void add(const Path& path) {
        refuseLinkedOutOfRoot(path, loader_);
        if (!files_.isFolder(path)) {
            files_.requireFile(path);
            addFile(path, false);
            return;
        }
        // Only scenes that run in workers have a time limit.
        if (timeLimit_) WorkerPool::expectJobs();
        suite.folders.emplace(files_.realPath(path), loader_.configFor(path / Config::fileName, discarded_));
        suite.searched.insert(files_.realPath(path));
        forEachSceneFile(path, loader_, passedOver_, [&](const Path& file) { addFile(file, true); });
    }

    Suite suite;
    bool heedsExclude = true;

private:
    void addFile(const Path& file, bool wasSearchedFor) {
        const Path entry = files_.entryPath(file);
        if (seen_.contains(entry) || passedOver_.contains(entry.string())) return;
        const FileNotes notes = takeNotes(files_, [&] { addScene(file, entry, wasSearchedFor); });
        if (files_.watch() != nullptr && !notes.hasChange()) suite.unaffected.insert(entry.string());
    }

    void addScene(const Path& file, const Path& entry, bool wasSearchedFor) {
        const Path shown = files_.fromWorkingFolder(entry);
        Case found{.name = shown.string(), .file = shown, .key = shown.string(), .flags = flags_, .entryPath = entry};
        found.identity = loader_.identityOf(shown);
        Settings settings;
        std::vector<std::string> hiddenPaths;
        try {
            found.config = loader_.configFor(file, discarded_);
            const Path relative = entry.lexically_relative(found.config->base);
            const Importer* importer = loader_.findImporter(file);
            found.key = importer != nullptr && importer->isOurFormat() ? Path(relative).replace_extension() : relative;
            if (heedsExclude && found.config->excludes(entry)) {
                suite.excluded.insert(entry);
                return;
            }
            SceneGlance glance = glanceAt({shown, flags_, wasSearchedFor, timeLimit_}, loader_);
            if (!glance.isScene) return;
            if (glance.goldenFrames != *lastFrames_)
                lastFrames_ = std::make_shared<FrameNumbers>(std::move(glance.goldenFrames));
            found.goldenFrames = lastFrames_;
            hiddenPaths = std::move(glance.hiddenPaths);
            settings = flags_;
            settings.fillFrom(found.config->settingsFor(entry));
            if (loader_.importerFor(file).isNative()) settings.languages = {};
        } catch (const InputError& error) {
            found.error = error.diagnostic();
        }
        seen_.insert(entry);
        found.hasHiddenCases = settings.hidden.value_or(false);
        found.hasListedLanguages = settings.languages.has_value();
        found.hasListedDevices = settings.devices.has_value();
        found.isPickedByFlag = !flags_.shown.empty() || flags_.language || flags_.device;
        for (const std::string& path : flags_.shown) addSuffix(found, shownSuffix(path));
        addInEachLanguage(found, settings);
        for (const std::string& path : hiddenPaths) {
            Case withSubtree = found;
            withSubtree.flags.shown.push_back(path);
            addSuffix(withSubtree, shownSuffix(path));
            addInEachLanguage(withSubtree, settings);
        }
    }

    static void addSuffix(Case& which, const std::string& suffix) {
        which.name += suffix;
        which.key += suffix;
    }

    void addInEachLanguage(const Case& scene, const Settings& settings) {
        if (!flags_.language && !settings.languages) return addOnEachScreen(scene, settings);
        const std::vector<std::string> listed = flags_.language ? std::vector{*flags_.language} : *settings.languages;
        for (const std::string& language : std::set(listed.begin(), listed.end())) {
            Case translated = scene;
            translated.flags.language = language;
            if (language != ui::Language::saved) addSuffix(translated, languageSuffix(language));
            addOnEachScreen(translated, settings);
        }
    }

    void addOnEachScreen(const Case& scene, const Settings& settings) {
        std::map<std::string, Case> bySuffix;
        for (const Size size : settings.sizes.value_or(std::vector<Size>{})) {
            if (!flags_.namesScreen() || flags_.size == size)
                bySuffix.try_emplace(sizeSuffix(size), scene).first->second.flags.size = size;
        }
        // A device always has its suffix, so that it is never held to the golden of another screen.
        const std::vector<std::string> listed = settings.devices.value_or(std::vector<std::string>{});
        for (const std::string& device : flags_.device ? std::vector{*flags_.device} : listed) {
            if (!flags_.size) bySuffix.try_emplace(deviceSuffix(device), scene).first->second.flags.device = device;
        }
        if (bySuffix.empty()) suite.cases.push_back(scene);
        for (auto& [suffix, each] : bySuffix) addSuffix(suite.cases.emplace_back(std::move(each)), suffix);
    }

    const Settings& flags_;
    Loader& loader_;
    const FileSystem& files_;
    std::optional<double> timeLimit_;
    const std::unordered_set<std::string>& passedOver_;
    std::shared_ptr<const FrameNumbers> lastFrames_ = std::make_shared<FrameNumbers>();
    /// Each scene reports its own warnings when it is run.
    Diagnostics discarded_;
    std::set<Path> seen_;
};

/// The search reads only a scene's settings, and stops at their first error. Loading it finds the others too.
[[noreturn]] void throwKnownError(const Case& which, const Diagnostic& known, Loader& loader,
                                  Diagnostics& diagnostics) {
    try {
        if (known.location.position.line > 0) loader.load(which.file, which.flags, diagnostics);
    } catch (const InputError& all) {
        if (!all.further.empty()) throw;
    }
    throw InputError(known.location, known.message);
}

}  // namespace

bool Case::leavesOut(std::string_view suffix) const {
    return isPickedByFlag || (namesShownNode(suffix) && !hasHiddenCases) ||
           (namesLanguage(suffix) && !hasListedLanguages) || (namesDevice(suffix) && !hasListedDevices);
}

bool Case::isIn(Shard shard) const {
    return static_cast<int>(stableHash(key) % static_cast<std::uint64_t>(shard.count)) == shard.index - 1;
}

Suite Suite::find(std::span<const Path> paths, const Settings& flags, Loader& loader, std::optional<double> timeLimit,
                  const std::unordered_set<std::string>& passedOver) {
    SuiteFinder finder(flags, loader, timeLimit, passedOver);
    for (const Path& path : paths) finder.add(path);
    std::ranges::sort(finder.suite.cases, {}, &Case::name);
    finder.suite.isAtOneSize = flags.namesScreen();
    return std::move(finder.suite);
}

std::vector<Case> Suite::casesOfExcluded(const Path& file, const Settings& flags, Loader& loader,
                                         std::optional<double> timeLimit) {
    const std::unordered_set<std::string> none;
    SuiteFinder finder(flags, loader, timeLimit, none);
    finder.heedsExclude = false;
    finder.add(file);
    return std::move(finder.suite.cases);
}

std::string Suite::id() const {
    std::uint64_t sum = 0;
    for (const Case& each : cases) sum += stableHash(each.key);
    return fmt::format("{:016x}", sum);
}

Shard parseShard(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, '/');
    const Shard shard{parseInteger(parts[0]).value_or(0), parseInteger(parts.back()).value_or(0)};
    if (parts.size() != 2 || shard.index < 1 || shard.index > shard.count)
        throw InputError(inQuotes(text) + " is not a shard such as 2/3, which counts from 1");
    limits::shards.check(shard.count, {});
    return shard;
}

CaseResult runCase(const Case& which, Loader& loader, bool strict,
                   const std::function<void(LoadedScene&, CaseResult&)>& check) {
    CaseResult result{which.name, which.file.string()};
    Diagnostics diagnostics(strict);
    const Stopwatch watch;
    try {
        if (which.error) throwKnownError(which, *which.error, loader, diagnostics);
        LoadedScene scene = loader.load(which.file, which.flags, diagnostics);
        result.platform = scene.description.platform;
        if (!diagnostics.hasErrors()) check(scene, result);
    } catch (const std::exception& error) {
        Failure failure = Failure::of(error);
        SourceLocation& location = failure.diagnostic.location;
        if (location.file.empty()) location = {result.file};
        result.add(failure.cause == Failure::Cause::Input ? Verdict::Errored : Verdict::Fault,
                   {failure.diagnostic.message, location});
        for (const Diagnostic& other : failure.further) result.add(Verdict::Errored, {other.message, other.location});
    }
    result.addWarnings(diagnostics.takeNew());
    result.seconds = watch.seconds();
    return result;
}

}  // namespace quadshot
