#pragma once

#include "core/analysis/views.h"
#include "core/check/results.h"
#include "core/import/loader.h"

namespace quadshot::cli {

enum class ExitCode : std::uint8_t { Done, CheckFailed, BadInput, EnvironmentFailed };

/// These are the flags of `record` alone. It shares `paths`, `flags.size`, `update` and `timeout` with other commands.
struct RecordOptions {
    /// This dump is turned into a recording, with no browser.
    std::optional<Path> from;
    std::optional<Path> project;
    std::optional<Path> out;
    std::optional<Path> steps;
    std::optional<Path> browser;
    std::optional<Path> keptDumps;
    std::optional<int> seed;
    /// It comes from --explore.
    std::optional<int> maxScreens;
    bool play = false;
    bool printsScript = false;
    bool allowsNetwork = false;
};

/// This holds all that the command line can say. Each command reads the part that it has flags for.
struct Options {
    std::vector<Path> paths;
    /// Scenes are read from here: from the disk, and from standard input if a scene is "-".
    std::shared_ptr<const FileSystem> files = std::make_shared<Disk>();
    Settings flags;
    std::optional<Path> assetRoot;
    bool strict = false;
    bool takesShortCuts = true;
    bool json = false;
    bool timings = false;
    std::string output;
    std::string stats;
    PictureView view = PictureView::Color;

    /// This is the other version, for `explain` and `compare`.
    std::string against;
    bool failsOnPixels = false;
    /// It comes from --fail-on none.
    bool onlyReports = false;
    Allowance slack;
    bool verify = false;
    /// It comes from --all.
    bool listsAll = false;
    /// This is the piece that `fix` applies, counted from 1.
    std::optional<std::size_t> advice;
    bool dryRun = false;
    FixKinds fixKinds;

    bool update = false;
    bool prune = false;
    std::optional<Path> goldenDir;
    std::string baseline;
    /// These come from --tolerance and --max-pixels.
    GoldenSettings golden;
    /// 0 means one job for each core.
    unsigned jobs = 0;
    std::optional<double> timeout;
    bool inProcess = false;
    bool coverage = false;
    Shard shard;
    /// These are the flags that a command must repeat to check the same thing, each with its value, quoted for a shell.
    std::vector<std::string> repeatedFlags;

    std::string results;
    std::string junit;
    std::string markdown;
    std::string html;
    bool github = false;

    RecordOptions record;

    /// Gives the time limit for one scene, in seconds. There is none without worker processes.
    std::optional<double> timeLimit() const {
        constexpr double defaultSeconds = 120;
        return inProcess ? std::nullopt : std::optional(timeout.value_or(defaultSeconds));
    }
};

using Subcommand = ExitCode (*)(const Options&);

/// Gives the subcommand to run, or null if there was only help or the version to print. Bad usage is an InputError.
Subcommand parseArguments(int argc, const char* const* argv, Options& options);

ExitCode runRender(const Options& options);
ExitCode runStats(const Options& options);
ExitCode runExplain(const Options& options);
ExitCode runFix(const Options& options);
ExitCode runTree(const Options& options);
ExitCode runGallery(const Options& options);
ExitCode runRecord(const Options& options);
ExitCode runCheck(const Options& options);
ExitCode runTest(const Options& options);
ExitCode runCompare(const Options& options);
ExitCode runDiff(const Options& options);
ExitCode runConvert(const Options& options);
ExitCode runReport(const Options& options);
ExitCode runDoctor(const Options& options);

}  // namespace quadshot::cli
