#include "cli/command_files.h"

#include <algorithm>
#include <array>
#include <fstream>

#include "cli/github.h"
#include "core/base/text.h"
#include "core/platform/output_file.h"
#include "core/platform/standard_input.h"

namespace quadshot::cli {
namespace {

void resolveOutputs(Options& options) {
    for (std::string* output :
         {&options.output, &options.stats, &options.results, &options.junit, &options.markdown, &options.html}) {
        if (output->empty()) continue;
        if (isStandardOutput(*output)) *output = "-";
        refuseOutputLinkOutOfRoot(*output, options);
    }
    if (options.update && !options.baseline.empty()) refuseOutputLinkOutOfRoot(options.baseline, options);
}

void removeOlderReports(const Options& options) {
    for (const std::string& report : {options.results, options.junit, options.markdown, options.html}) {
        const auto isSameFile = [&](const Path& input) {
            std::error_code absent;
            return std::filesystem::equivalent(input, report, absent);
        };
        const bool isRead = std::ranges::any_of(options.paths, isSameFile) || isSameFile(options.baseline);
        if (!report.empty() && !isRead && !isStepSummary(report)) removeOutput(report);
    }
}

}  // namespace

void resolveCommandFiles(Subcommand command, Options& options) {
    // Goldens and baseline entries are named after these, and must be found again on every system.
    for (Path& path : options.paths) path = Disk().withStoredNames(path);
    resolveOutputs(options);
    if (command == runCheck || command == runTest || command == runCompare || command == runReport)
        removeOlderReports(options);

    if (command == runCompare && options.paths.empty()) options.paths = {"."};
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
        throw InputError("a Creator scene is read with its project, so it cannot come from standard input");
    options.files = std::make_shared<DiskWithStandardInput>();
}

void refuseOutputLinkOutOfRoot(const Path& output, const Options& options) {
    if (!options.assetRoot || output == "-") return;
    const Disk disk;
    const Path root = disk.realPath(*options.assetRoot);
    if (isInside(disk.entryPath(output), root) && !isInside(disk.entryPath(outputTarget(output)), root))
        throw InputError(inQuotes(output.string()) + " resolves to a file outside --asset-root");
}

void removeIfOlderReport(const Path& file) {
    // How the results, the JUnit, the Markdown and the page begin.
    constexpr std::array<std::string_view, 4> marks{
        "{\n  \"version\": 1,\n  \"command\": ", "<testsuite name=\"quadshot.", "## quadshot ",
        "<title>quadshot report</title>"};
    if (std::error_code absent; !std::filesystem::is_regular_file(file, absent) || isStepSummary(file)) return;
    std::string start(512, '\0');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    if (std::ranges::any_of(marks, [&](std::string_view mark) { return start.find(mark) != std::string::npos; }))
        removeOutput(file);
}

}  // namespace quadshot::cli
