#include "cli/command_files.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/core.h>

#include "cli/github.h"
#include "core/base/text.h"
#include "core/import/config.h"
#include "core/import/loader.h"
#include "core/platform/disk.h"
#include "core/platform/output_file.h"
#include "core/platform/standard_input.h"

namespace quadshot::cli {
namespace {

struct Output {
    std::string_view flag;
    Path path;
    bool isReport = false;
};

/// Gives the outputs that were asked for.
std::vector<Output> outputsOf(const Options& options) {
    std::vector<Output> outputs{{.flag = "-o", .path = options.output},
                                {.flag = "--stats", .path = options.stats},
                                {.flag = "--json", .path = options.json ? "-" : ""},
                                {.flag = "--results", .path = options.results, .isReport = true},
                                {.flag = "--junit", .path = options.junit, .isReport = true},
                                {.flag = "--markdown", .path = options.markdown, .isReport = true},
                                {.flag = "--html", .path = options.html, .isReport = true}};
    std::erase_if(outputs, [](const Output& output) { return output.path.empty(); });
    return outputs;
}

void resolveOutputs(Options& options) {
    for (std::string* output :
         {&options.output, &options.stats, &options.results, &options.junit, &options.markdown, &options.html}) {
        if (output->empty()) continue;
        if (isStandardOutput(*output)) *output = "-";
        refuseOutputLinkOutOfRoot(*output, options);
    }
    if (options.update && !options.baseline.empty()) refuseOutputLinkOutOfRoot(options.baseline, options);
}

bool isOrdinaryFile(const Path& file) {
    std::error_code absent;
    return file != "-" && std::filesystem::is_regular_file(file, absent);
}

bool beginsLikeReport(const Path& file) {
    // The JUnit and the page have one of these near their start.
    constexpr std::array<std::string_view, 2> marks{"<testsuite name=\"quadshot.", "<title>quadshot report</title>"};
    constexpr std::string_view resultsStart = "{\n  \"version\": ";
    constexpr std::size_t bytesRead = 512;
    std::string start(bytesRead, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    // Notes may quote a report, or have a heading of their own about quadshot.
    const auto isHeading = [&](std::string_view command) {
        return start.starts_with(fmt::format("## quadshot {}: ", command));
    };
    const auto isMarked = [&](std::string_view mark) {
        return start.starts_with('<') && start.find(mark) != std::string::npos;
    };
    if (start.starts_with(resultsStart))
        return start.find(",\n  \"command\": ") == start.find_first_not_of("0123456789", resultsStart.size());
    return std::ranges::any_of(std::array{"check", "test", "compare"}, isHeading) ||
           std::ranges::any_of(marks, isMarked);
}

bool isScene(const Path& file) {
    if (!isOrdinaryFile(file) || beginsLikeReport(file)) return false;
    Loader loader;
    try {
        const Importer* importer = loader.findImporter(file);
        return importer != nullptr && (!importer->isOurFormat() || loader.isScene(file));
    } catch (const InputError&) {
        return false;
    }
}

bool isInput(const Path& file, Subcommand command, const Options& options) {
    const auto isSameFile = [&](const Path& input) {
        std::error_code absent;
        return file != "-" && std::filesystem::equivalent(input, file, absent);
    };
    const bool isSettingsFile = file.filename() == Config::fileName && isOrdinaryFile(file);
    return std::ranges::any_of(options.paths, isSameFile) || isSameFile(options.baseline) ||
           (command == runExplain && isSameFile(options.against)) || isSettingsFile;
}

void removeOlderReports(Subcommand command, const Options& options) {
    for (const Output& output : outputsOf(options)) {
        const Path& file = output.path;
        if (output.isReport && !isInput(file, command, options)) removeIfOlderReport(file);
    }
}

void refuseOverwritingInputs(Subcommand command, const Options& options) {
    for (const auto& [flag, path, isReport] : outputsOf(options)) {
        const bool joinsResultsInPlace = command == runReport && flag == "--results";
        if (!joinsResultsInPlace && isInput(path, command, options))
            throw InputError(inQuotes(path.string()) + " is an input, and would be overwritten");
        // In `check --html scenes/*.json`, the flag takes the first scene for its file.
        if (isReport && isScene(path))
            throw InputError(fmt::format("{}: {} is a scene, and would be overwritten", flag, inQuotes(path.string())));
    }
}

void refuseSharedOutputs(const Options& options) {
    std::vector<Output> outputs = outputsOf(options);
    if (options.update && !options.baseline.empty()) outputs.push_back({"--baseline", options.baseline});
    std::map<Path, std::string_view> flagsByPlace;
    for (const Output& output : outputs) {
        const bool isStream = output.path == "-";
        if (std::error_code absent; !isStream && std::filesystem::is_character_file(output.path, absent)) continue;
        const auto [earlier, isNew] =
            flagsByPlace.emplace(isStream ? output.path : Disk().realPath(outputTarget(output.path)), output.flag);
        if (!isNew)
            throw InputError(fmt::format("{} and {} cannot both go to {}", earlier->second, output.flag,
                                         isStream ? "standard output" : inQuotes(output.path.string())));
    }
}

void resolveStandardInput(Subcommand command, Options& options) {
    const auto uses = std::ranges::count(options.paths, Path("-")) + (options.against == "-" ? 1 : 0);
    if (uses == 0 || command == runDiff || command == runReport) return;
    if (command == runCompare) throw InputError("standard input has no earlier version to compare with");
    if (uses > 1) throw InputError("only one scene can come from standard input");
    if (command == runTest || !options.baseline.empty())
        throw InputError(
            "a golden or a baseline entry is named after its scene's file, so the scene cannot come from standard "
            "input");
    if (command == runGallery) throw InputError("a gallery shows files, so a scene cannot come from standard input");
    if (command == runConvert)
        throw InputError("an editor's scene is read with its project, so it cannot come from standard input");
    options.files = std::make_shared<DiskWithStandardInput>();
}

}  // namespace

void resolveCommandFiles(Subcommand command, Options& options) {
    if (command == runRecord) return;  // Its one path may be an address.
    if (command == runCompare && options.paths.empty()) options.paths = {"."};
    // Goldens and baseline entries are named after these, and must be found again on every system.
    for (Path& path : options.paths) path = Disk().withStoredNames(path);
    resolveOutputs(options);
    if (command == runCheck || command == runTest || command == runCompare || command == runReport)
        removeOlderReports(command, options);
    refuseOverwritingInputs(command, options);
    refuseSharedOutputs(options);
    resolveStandardInput(command, options);
}

void refuseOutputLinkOutOfRoot(const Path& output, const Options& options) {
    if (!options.assetRoot || output == "-") return;
    const Disk disk;
    const Path root = disk.realPath(*options.assetRoot);
    if (isInside(disk.entryPath(output), root) && !isInside(disk.entryPath(outputTarget(output)), root))
        throw InputError(inQuotes(output.string()) + " resolves to a file outside --asset-root");
}

void removeIfOlderReport(const Path& file) {
    if (isOrdinaryFile(file) && !isStepSummary(file) && beginsLikeReport(file)) removeOutput(file);
}

}  // namespace quadshot::cli
