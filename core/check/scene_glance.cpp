#include "core/check/scene_glance.h"

#include <istream>

#include "core/base/failure.h"
#include "core/base/limits.h"
#include "core/platform/worker_pool.h"
#include "core/ui/hidden_subtrees.h"

namespace quadshot {
namespace {

SceneGlance glanceHere(const GlanceRequest& request, Loader& loader) {
    if (request.wasSearchedFor && !loader.isScene(request.file)) return {.isScene = false};
    Diagnostics discarded;
    const Settings settings = loader.settingsFor(request.file, request.flags, discarded);
    SceneGlance glance{.goldenFrames = settings.framesFor(settings.golden.frames, request.flags)};
    if (settings.hidden.value_or(false) && !loader.importerFor(request.file).isNative()) {
        glance.hiddenPaths = ui::findHiddenSubtrees(*loader.load(request.file, request.flags, discarded).document);
        limits::hiddenCases.check(glance.hiddenPaths.size(), {request.file.string()});
    }
    return glance;
}

/// A smaller file is parsed in less time than a process takes to start and be waited for.
bool isLongToParse(const Path& file, const Loader& loader) {
    constexpr std::streamoff manyBytes = 2 << 20;
    std::error_code error;
    if (!loader.assets().isInsideRoot(file) || loader.files().kindOf(file, error) != FileSystem::Kind::regular)
        return false;
    const std::unique_ptr<std::istream> stream = loader.files().open(file, error);
    return stream && stream->seekg(0, std::ios::end).tellg() > manyBytes;
}

Json glanceAsJson(const GlanceRequest& request, Loader& loader) {
    try {
        const SceneGlance glance = glanceHere(request, loader);
        return Json::Object{{"isScene", glance.isScene},
                            {"frames", Json::arrayOf(glance.goldenFrames)},
                            {"hidden", Json::arrayOf(glance.hiddenPaths)}};
    } catch (const std::exception& error) {
        const Diagnostic found = Failure::of(error).diagnostic;
        return Json::Object{{"error", found.message},
                            {"file", found.location.file == request.file.string() ? "" : found.location.file},
                            {"line", found.location.position.line},
                            {"column", found.location.position.column}};
    }
}

}  // namespace

SceneGlance glanceAt(const GlanceRequest& request, Loader& loader) {
    if (!request.timeLimit || !isLongToParse(request.file, loader)) return glanceHere(request, loader);
    Json answer;
    const auto work = [&](std::size_t /*job*/) {
        Json found;
        const FileNotes notes = takeNotes(loader.files(), [&] { found = glanceAsJson(request, loader); });
        return toText(found.set("isAffected", notes.hasChange()));
    };
    const auto onAnswer = [&](std::size_t /*job*/, std::string text) {
        Diagnostics discarded;
        answer = parseJson({request.file.string(), std::move(text)}, discarded);
    };
    const auto onLoss = [&](std::size_t /*job*/, const std::string& cause) { answer.set("error", cause); };
    WorkerPool{1, *request.timeLimit, work, onAnswer, onLoss}.run(1);

    if (answer["isAffected"].boolean(true))
        repeatNotes(loader.files(), {.changed = {request.file.string()}, .unversioned = {}, .unfetched = {}});
    if (answer.has("error")) {
        // The scene's own name is not sent, as JSON would change one that is not UTF-8.
        const std::string file = answer["file"].text().empty() ? request.file.string() : answer["file"].text();
        throw InputError({file, {answer["line"].integer(), answer["column"].integer()}}, answer["error"].text());
    }
    SceneGlance glance{.isScene = answer["isScene"].boolean()};
    for (const Json& frame : answer["frames"].items()) glance.goldenFrames.push_back(frame.integer());
    for (const Json& path : answer["hidden"].items()) glance.hiddenPaths.push_back(path.text());
    return glance;
}

}  // namespace quadshot
