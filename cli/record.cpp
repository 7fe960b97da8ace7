#include <fmt/format.h>

#include "cli/console.h"
#include "cli/options.h"
#include "cli/record_from.h"
#include "core/base/text.h"
#include "core/record/capture_script.h"
#include "core/record/driver_launch.h"
#include "core/record/game_project.h"
#include "core/record/routes.h"

namespace quadshot::cli {
namespace {

bool isAddress(const Path& game) {
    const std::string text = lowerCase(game.string());
    return text.starts_with("http://") || text.starts_with("https://");
}

/// Gives the folder of the build, or nothing for an address.
std::optional<Path> buildFolderOf(const FileSystem& files, const Path& game) {
    if (isAddress(game)) return std::nullopt;
    if (game.filename() == "index.html" && files.exists(game)) return game.has_parent_path() ? game.parent_path() : ".";
    if (!files.isFolder(game))
        throw InputError(inQuotes(game.string()) +
                         " is not a folder, or an address that starts with http:// or https://");
    if (files.exists(game / "index.html")) return game;
    std::string hint = "; build the game for the web in Creator";
    for (const char* usual : {"build/web-desktop", "build/web-mobile", "web-desktop", "web-mobile"}) {
        if (files.exists(game / usual / "index.html"))
            hint = "; did you mean " + inQuotes((game / usual).lexically_normal().string()) + "?";
    }
    throw InputError(inQuotes(game.string()) + " is not a web build, as it has no index.html" + hint);
}

std::optional<Path> projectToRecord(const Loader& loader, const Options& options, const std::optional<Path>& build) {
    const std::optional<Path>& named = options.record.project;
    if (named && !isGameProject(loader, *named))
        throw InputError("--project: " + inQuotes(named->string()) + " is not the folder of a Creator project");
    if (named) return named;
    const std::optional<Path> aboveBuild = build ? findGameProject(loader, *build) : std::nullopt;
    return aboveBuild ? aboveBuild : findGameProject(loader, ".");
}

Json windowSizeFor(Loader& loader, const Options& options, const Path& project) {
    const std::optional<Size> size = options.flags.size ? options.flags.size : designSizeOfProject(loader, project);
    if (!size) throw InputError("the project has no scene that gives its design resolution; give --size");
    return Json::Array{size->width, size->height};
}

Json routesToUpdate(const FileSystem& files, const Path& folder, Diagnostics& diagnostics) {
    RecordedRoutes found = readRecordedRoutes(files, folder, diagnostics);
    if (found.routes.items().empty())
        throw InputError("no recording in " + inQuotes(folder.string()) + " has steps to play again");
    for (const std::string& name : found.withoutRoute)
        print(printable(name) + ": left as it is: it has no steps to play again\n");
    return std::move(found.routes);
}

/// Reads the part of the driver's job that says how it reaches the screens.
Json readDriverTask(const FileSystem& files, const Options& options, const Path& out, bool isFolder) {
    constexpr int usualScreens = 40;
    constexpr double usualExploringSeconds = 600;
    const RecordOptions& record = options.record;
    Json task;
    if (options.timeout) task.set("timeout", *options.timeout);
    // A misspelt key would otherwise show only as a wrong screen, a minute later.
    Diagnostics diagnostics(true);
    if (record.steps) {
        task.set("task", "steps").set("moments", readMoments(files, *record.steps, diagnostics));
    } else if (options.update) {
        task.set("task", "update").set("recordings", routesToUpdate(files, out, diagnostics));
    } else if (record.play || (!isFolder && !record.maxScreens)) {
        task.set("task", "play");
    } else {
        task.set("task", "explore").set("timeout", options.timeout.value_or(usualExploringSeconds));
        if (record.maxScreens || !record.allowsNetwork)
            task.set("maxScreens", record.maxScreens.value_or(usualScreens));
    }
    if (const std::vector<Diagnostic> errors = diagnostics.takeNew(); !errors.empty()) throw InputError(errors);
    return task;
}

}  // namespace

ExitCode runRecord(const Options& options) {
    const RecordOptions& record = options.record;
    Loader loader;
    AssetStore store;
    if (record.printsScript) {
        print(fmt::format("{}\n{}", captureScript(projectToRecord(loader, options, {}), store), dumpSavingScript()));
        return ExitCode::Done;
    }

    if (options.paths.empty() && !record.from) throw InputError("GAME is required; see quadshot record --help");
    const std::optional<Path> build = record.from ? std::nullopt : buildFolderOf(loader.files(), options.paths[0]);
    const std::optional<Path> project = projectToRecord(loader, options, build);
    if (!project) throw InputError("no Creator project holds the game or the working folder; name it with --project");
    const Path out = record.out.value_or((*project / "recordings").lexically_normal());
    if (record.from) return recordFromDump(options, *project, out);

    DriverJob job{.settings = readDriverTask(loader.files(), options, out, build.has_value()),
                  .paths = {{"--project", *project}, {"--out", out}}};
    job.settings.set("seed", record.seed.value_or(1))
        .set("hasNetwork", record.allowsNetwork || !build)
        .set("captureScript", captureScript(project, store));
    if (!options.update) job.settings.set("size", windowSizeFor(loader, options, *project));
    if (build) {
        job.paths.emplace_back("--game", *build);
    } else {
        job.settings.set("address", options.paths[0].string());
    }
    if (record.browser) job.paths.emplace_back("--browser", *record.browser);
    if (record.keptDumps) job.paths.emplace_back("--dumps", *record.keptDumps);
    return static_cast<ExitCode>(runDriver(job));
}

}  // namespace quadshot::cli
