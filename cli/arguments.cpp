#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <sstream>

#include <CLI/CLI.hpp>

#include "cli/command_files.h"
#include "cli/console.h"
#include "cli/options.h"
#include "core/base/byte_units.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/check/suite.h"

namespace quadshot::cli {
namespace {

/// An unset variable in a CI script must not turn a check off.
std::string nonEmpty(const std::string& name) {
    if (name.empty()) throw InputError("the name is empty");
    return name;
}

/// The # may be left out, as a shell takes it for the start of a comment.
Color parseColor(const std::string& text) {
    const std::map<std::string, Color> named{{"white", white},
                                             {"black", black},
                                             {"grey", {128, 128, 128}},
                                             {"gray", {128, 128, 128}},
                                             {"transparent", transparent}};
    if (const auto found = named.find(lowerCase(text)); found != named.end()) return found->second;
    const std::optional<Color> color = parseHexColor(text.starts_with('#') ? text : "#" + text);
    if (!color) throw InputError(inQuotes(text) + " is not a colour such as '#808080', white, grey or transparent");
    return *color;
}

Allowance parseAllowance(const std::string& text) {
    if (const int count = parseInteger(text).value_or(-1); count >= 0) return {static_cast<double>(count)};
    const std::optional<Allowance> share = parsePercentage(text);
    if (!share) throw InputError(inQuotes(text) + " is not a whole number from 0 up, or a percentage up to 100%");
    return *share;
}

double parseByteLimit(const std::string& text) {
    const std::optional<double> bytes = parseBytes(text);
    if (!bytes) throw InputError(inQuotes(text) + " is not " + std::string(bytesExpected));
    return *bytes;
}

/// Declares the flags of one subcommand.
class Flags {
public:
    Flags(CLI::App& app, Options& options) : app_(app), o_(options) {}

    /// Takes up to `count` words. CLI11 would read "[ui]" as a list if the option allowed any extra ones.
    Flags& paths(const std::string& name, int count, const std::string& help) {
        CLI::Option* option = app_.add_option(name, o_.paths, help);
        option->required()->expected(count, count)->allow_extra_args(false)->type_name("");
        if (count == anyPaths) option->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
        return *this;
    }

    Flags& scene() {
        return paths("SCENE", 1,
                     "A scene or state .json, a .scene, .fire, .prefab, .csb or .csd, or - for standard input");
    }
    Flags& scenes() { return paths("PATH", anyPaths, "Scenes, or folders to search for them"); }

    Flags& earlierVersionAndScenes() {
        value("REF", "", "A git revision such as main or HEAD, or another folder (default: the default branch)",
              [&o = o_](const std::string& text) { o.against = nonEmpty(text); });
        return optionalPaths("Scenes, or folders to search for them (default: the working folder)");
    }

    Flags& toggle(const std::string& name, bool& target, const std::string& help) {
        app_.add_flag(name, target, help);
        return *this;
    }

    /// Without the flag, the scene or quadshot.json decides.
    Flags& turnOn(const std::string& name, std::optional<bool>& setting, const std::string& help) {
        app_.add_flag_callback(
            name, [&setting] { setting = true; }, help);
        return *this;
    }

    Flags& turnOff(const std::string& name, std::optional<bool>& setting, const std::string& help) {
        app_.add_flag_callback(
            name, [&setting] { setting = false; }, help);
        return *this;
    }

    /// An empty name is the same as no flag, so that a script can pass a variable that is set only in CI.
    Flags& file(const std::string& name, std::string& target, const std::string& help) {
        app_.add_option(name, target, help)->type_name("FILE");
        return *this;
    }

    Flags& requiredFile(const std::string& name, std::string& target, const std::string& help) {
        value(name, "FILE", help, [&target](const std::string& text) { target = nonEmpty(text); });
        app_.get_options().back()->required();
        return *this;
    }

    /// Adds a flag whose text `take` reads. Its name is put before any error.
    template <typename Take>
    Flags& value(const std::string& name, const std::string& shape, const std::string& help, Take take) {
        const auto named = [name, take](const std::string& text) {
            try {
                take(text);
            } catch (const InputError& error) {
                throw InputError(name + ": " + error.what());
            }
        };
        app_.add_option_function<std::string>(name, named, help)->type_name(shape);
        return *this;
    }

    /// The number is always decimal: frame 010 is frame 10.
    template <typename Take>
    Flags& number(const std::string& name, int min, int max, const std::string& help, Take take) {
        return value(name, "N", help, [=](const std::string& text) {
            const int given = parseInteger(text).value_or(min - 1);
            if (given < min || given > max)
                throw InputError(inQuotes(text) + " is not a whole number from " + std::to_string(min) +
                                 (max < anyCount ? " to " + std::to_string(max) : " up"));
            take(given);
        });
    }

    template <typename Take>
    Flags& choice(const std::string& name, std::vector<std::string_view> names, const std::string& help, Take take) {
        const std::string shape = joined(std::vector<std::string>(names.begin(), names.end()), "|");
        return value(name, shape, help, [=](const std::string& text) {
            const auto found = std::ranges::find(names, text);
            if (found == names.end())
                throw InputError(inQuotes(text) + " is not one of " + shape + didYouMean(text, names));
            take(static_cast<std::size_t>(found - names.begin()));
        });
    }

    template <typename Take>
    Flags& nodePaths(const std::string& name, const std::string& help, Take take) {
        app_.add_option_function<std::vector<std::string>>(name, take, help)
            ->type_name("NODE_PATH")
            ->allow_extra_args(false);
        return *this;
    }

    Flags& fixKinds(const std::string& name, std::vector<std::string>& kinds, const std::string& help) {
        const auto take = [name, &kinds](const std::vector<std::string>& given) {
            const std::vector<std::string_view> known(fixKindNames.begin(), fixKindNames.end());
            for (const std::string& kind : given) {
                if (std::ranges::count(known, kind) > 0) continue;
                throw InputError(name + ": " + inQuotes(kind) + " is not one of " +
                                 joined(std::vector<std::string>(known.begin(), known.end()), "|") +
                                 didYouMean(kind, known));
            }
            kinds = given;
        };
        app_.add_option_function<std::vector<std::string>>(name, take, help + "; may be repeated")
            ->type_name("KIND")
            ->allow_extra_args(false)
            ->excludes("--advice");
        return *this;
    }

    Flags& optionalPaths(const std::string& help) {
        paths("PATH", anyPaths, help);
        app_.get_option("PATH")->required(false);
        return *this;
    }

    Flags& loading() {
        value("--size", "WxH", "Overrides the scene's size",
              [&o = o_](const std::string& text) { o.flags.size = parseSize(text); });
        value("--device", "NAME",
              "A screen with its insets: small, phone, tall, notch, tablet, or one of quadshot.json",
              [&o = o_](const std::string& text) { o.flags.device = nonEmpty(text); });
        app_.get_option("--device")->excludes("--size");
        value("--safe-area", "TOP,RIGHT,BOTTOM,LEFT", "The insets that a SafeArea keeps clear of, in pixels",
              [&o = o_](const std::string& text) { o.flags.safeArea = parseInsets(text); });
        nodePaths("--layered", "Turns on layered batching for a node; may be repeated",
                  [&o = o_](const auto& nodes) { o.flags.layered = nodes; });
        nodePaths("--show", "Makes a node and its ancestors active; may be repeated",
                  [&o = o_](const auto& nodes) { o.flags.shown = nodes; });
        choice("--framing", {framingNames.begin(), framingNames.end()},
               "Shows all of a prefab (default), or leaves it as it was saved",
               [&o = o_](std::size_t index) { o.flags.framing = static_cast<Framing>(index); });
        value("--background", "COLOUR", "The background of the picture, such as '#808080' or white",
              [&o = o_](const std::string& text) { o.flags.background = parseColor(text); });
        value("--language", "NAME", "A language of quadshot.json, or pseudo for texts that are 40% longer",
              [&o = o_](const std::string& text) { o.flags.language = nonEmpty(text); });
        turnOn("--dynamic-atlas", o_.flags.dynamicAtlas, "Packs small textures at run time, as Creator does");
        turnOff("--no-dynamic-atlas", o_.flags.dynamicAtlas, "Does not pack them");
        app_.get_option("--no-dynamic-atlas")->excludes("--dynamic-atlas");
        turnOn("--auto-atlas", o_.flags.autoAtlas, "Packs Creator's auto atlases, as a build does (the default)");
        turnOff("--no-auto-atlas", o_.flags.autoAtlas, "Does not pack them, as in the editor's preview");
        app_.get_option("--no-auto-atlas")->excludes("--auto-atlas");
        choice("--platform", {platformNames.begin(), platformNames.end()},
               "What a Creator game is built for (default web); it sets the engine's defaults",
               [&o = o_](std::size_t index) { o.flags.platform = static_cast<Platform>(index); });
        turnOn("--scripts-as-classes", o_.flags.scriptsAsClasses,
               "Treats a Creator script that extends a built-in class as that class (the default)");
        turnOff("--no-scripts-as-classes", o_.flags.scriptsAsClasses, "Leaves such a script out");
        app_.get_option("--no-scripts-as-classes")->excludes("--scripts-as-classes");
        turnOff("--no-clips", o_.flags.clips, "Plays no animation clip, and shows frame 0 unless another is asked for");
        value("--resource-root", "DIR",
              "What the paths in a Cocos Studio file start from (default: found by its assets)",
              [&o = o_](const std::string& text) { o.flags.resourceRoot = nonEmpty(text); });
        turnOn("--stand-ins", o_.flags.standIns,
               "Draws stand-ins for Cocos Studio's own art where its files are absent");
        value("--asset-root", "DIR", "Refuses any file that resolves outside DIR",
              [&o = o_](const std::string& text) { o.assetRoot = text; });
        return toggle("--strict", o_.strict, "Makes warnings errors");
    }

    Flags& frame() {
        return number("--frame", 0, anyCount,
                      "The frame to show (default 0, or for an editor's file the one at which it has settled)",
                      [&o = o_](int frame) {
                          limits::frames.check(frame + 1.0, {});
                          o.flags.frames = FrameNumbers{frame};
                      });
    }

    Flags& running() {
        frame().value("--frames", "A:B[:STEP]", "The frames from A up to but not including B",
                      [&o = o_](const std::string& text) { o.flags.frames = parseFrameRange(text, {}); });
        app_.get_option("--frames")->excludes("--frame");
        std::vector<std::string_view> kinds;
        kinds.reserve(batchingNames.size());
        for (const auto& [name, kind] : batchingNames) kinds.push_back(name);
        choice("--batching", kinds,
               "As the engine (default), not at all, or with the fewest draw calls that keep the picture",
               [&o = o_](std::size_t i) { o.flags.batching = batchingNames.at(i).second; });
        choice("--backend", {backendNames.begin(), backendNames.end()},
               "What draws the picture; auto tries egl, osmesa, then cpu. Default: auto for render and test, else cpu",
               [&o = o_](std::size_t i) { o.flags.backend = backendNames.at(i); });
        app_.add_flag_callback(
            "--no-short-cuts", [&o = o_] { o.takesShortCuts = false; },
            "Turns off caching between frames and other short cuts; the results are the same");
        return loading();
    }

    Flags& tolerance() {
        number("--tolerance", 0, 255, "How much a colour channel may differ, from 0 (default) to 255",
               [&o = o_](int levels) { o.golden.levels = levels; });
        return value("--max-pixels", "N|N%", "How many pixels may differ by more (default 0)",
                     [&o = o_](const std::string& text) { o.golden.maxPixels = parseAllowance(text); });
    }

    Flags& reports() {
        file("--results", o_.results, "Writes the results as JSON, which `report` reads")
            .toggle("--json", o_.json, "Prints the results as JSON instead of the text");
        file("--junit", o_.junit, "Writes JUnit XML")
            .file("--markdown", o_.markdown, "Writes Markdown")
            .file("--html", o_.html, "Writes one self-contained page");
        return toggle("--github", o_.github, "Prints GitHub annotations");
    }

    Flags& timeout(const std::string& help) {
        return value("--timeout", "SECONDS", help, [&o = o_](const std::string& text) {
            o.timeout = parseNumber(text).value_or(0);
            if (*o.timeout <= 0) throw InputError(inQuotes(text) + " is not a number above 0");
        });
    }

    Flags& recording() {
        RecordOptions& record = o_.record;
        const auto path = [this](const char* name, const char* shape, std::optional<Path>& target, const char* help) {
            value(name, shape, help, [&target](const std::string& text) { target = nonEmpty(text); });
        };
        paths("GAME", 1, "The folder of a web build, or an address such as the editor's preview");
        app_.get_option("GAME")->required(false);
        number("--explore", 1, anyCount, "Presses controls until it has this many screens (default for a folder: 40)",
               [&record](int screens) { record.maxScreens = screens; });
        path("--steps", "FILE", record.steps, "Plays these steps, and records each of their moments");
        toggle("--play", record.play, "Opens a window for you to play in (default for an address); F8 records");
        toggle("--update", o_.update, "Plays each recording's own steps again");
        toggle("--script", record.printsScript, "Prints a script that saves a dump from a console");
        path("--from", "DUMP", record.from, "Turns a dump into a recording, with no browser");
        path("--project", "DIR", record.project, "The Creator project (default: above GAME or the working folder)");
        path("--out", "DIR", record.out, "Where the recordings go (default: recordings in the project)");
        value("--size", "WxH", "The size of the window (default: the design resolution)",
              [&o = o_](const std::string& text) { o.flags.size = parseSize(text); });
        number("--seed", 0, anyCount, "The seed of the game's random numbers (default 1)",
               [&record](int seed) { record.seed = seed; });
        timeout("The time limit for the whole run (default: 600 for exploring, and otherwise none)");
        toggle("--allow-network", record.allowsNetwork, "Lets a folder's game reach other addresses");
        path("--browser", "FILE", record.browser, "The Chrome, Edge or Chromium to use");
        path("--keep-dumps", "DIR", record.keptDumps, "Also keeps what was read from the game, for --from");

        const std::array ways{"--explore", "--steps", "--play", "--update", "--script", "--from"};
        for (std::size_t way = 1; way < ways.size(); ++way) exclude(ways.at(way), std::span(ways).first(way));
        const std::array forBrowser{"GAME",      "--size",      "--seed", "--timeout", "--allow-network",
                                    "--browser", "--keep-dumps"};
        exclude("--script", forBrowser).exclude("--from", forBrowser).exclude("--script", std::array{"--out"});
        return exclude("--update", std::array{"--size", "--seed"}).exclude("--play", std::array{"--seed"});
    }

    Flags& manyScenes() {
        constexpr int maxJobs = 1024;
        number("--jobs", 1, maxJobs, "Scenes to run at once (default: the cores)",
               [&o = o_](int jobs) { o.jobs = static_cast<unsigned>(jobs); });
        timeout("The time limit for one scene (default 120)");
        turnOn("--hidden", o_.flags.hidden, "Adds a case for each inactive subtree that would draw");
        return toggle("--in-process", o_.inProcess, "Runs the scenes one by one in this process, with no time limit");
    }

    Flags& suite() {
        manyScenes();
        value("--shard", "I/N", "Runs part I of N, counted from 1",
              [&o = o_](const std::string& text) { o.shard = parseShard(text); });
        toggle("--coverage", o_.coverage, "Lists the nodes that no case draws");
        return reports();
    }

    static constexpr int anyPaths = CLI::detail::expected_max_vector_size;
    static constexpr int anyCount = std::numeric_limits<int>::max();

private:
    Flags& exclude(const char* name, std::span<const char* const> others) {
        for (const char* other : others) app_.get_option(name)->excludes(other);
        return *this;
    }

    CLI::App& app_;
    Options& o_;
};

/// Gives the flags that change a verdict, as opposed to how the run is shared out or reported.
std::vector<std::string> flagsToRepeat(const CLI::App& command) {
    const std::set<std::string> others{"--update",  "--prune",      "--jobs",    "--shard",    "--timeout",
                                       "--results", "--json",       "--junit",   "--markdown", "--html",
                                       "--github",  "--in-process", "--coverage"};
    std::vector<std::string> flags;
    for (const CLI::Option* option : command.get_options()) {
        const std::string name = option->get_name();
        if (!option->nonpositional() || option->empty() || others.contains(name)) continue;
        if (option->get_expected_max() > 0) {
            for (const std::string& given : option->results()) flags.push_back(name + ' ' + shellWord(given));
        } else if (option->as<bool>()) {  // CLI11 also takes --strict=false.
            flags.push_back(name);
        }
    }
    return flags;
}

void declareCommands(CLI::App& app, Options& o, Subcommand& chosen) {
    const auto command = [&](const std::string& name, Subcommand run, const std::string& help,
                             const std::function<void(Flags)>& declareFlags) {
        CLI::App* added = app.add_subcommand(name, help)->callback([&chosen, run] { chosen = run; });
        // Declaring the flags of all commands would take a tenth of a short run.
        added->preparse_callback([added, &o, declareFlags](std::size_t /*words*/) { declareFlags({*added, o}); });
    };
    static constexpr const char* timingsHelp = "Adds the milliseconds of each stage to the statistics";
    command("render", runRender, "Write frames as PNG or WebP and print their draw calls", [&o](Flags flags) {
        flags.scene()
            .requiredFile("-o,--output", o.output,
                          "The PNG or WebP; with %04d for a sequence, or - for standard output")
            .file("--stats", o.stats, "Also writes the statistics; - prints them instead of the summary")
            .choice("--view", {pictureViewNames.begin(), pictureViewNames.end()},
                    "The picture, a heat map, a tint for each draw call, or outlines",
                    [&o](std::size_t i) { o.view = static_cast<PictureView>(i); })
            .toggle("--timings", o.timings, timingsHelp)
            .running();
    });
    command("stats", runStats, "Count draw calls, without GL", [&o](Flags flags) {
        flags.scene().toggle("--json", o.json, "Prints JSON").toggle("--timings", o.timings, timingsHelp).running();
    });
    command("explain", runExplain, "Give the reason for every draw call, and advice", [&o](Flags flags) {
        flags.scene()
            .toggle("--json", o.json, "Prints JSON")
            .file("--html", o.html, "Writes a frame debugger")
            .file("--against", o.against, "Shows what changed since this other file, git revision or folder")
            .toggle("--verify", o.verify, "Renders each piece of advice, and counts the pixels that change")
            .toggle("--all", o.listsAll, "Does not fold repeats or cut lists short")
            .running();
    });
    command("fix", runFix, "Lower the draw calls of a Creator project, or a .csd, by editing it", [&o](Flags flags) {
        flags.optionalPaths("Scenes, prefabs, states, or folders to search for them (default: the whole project)")
            .number("--advice", 1, Flags::anyCount,
                    "That piece of `explain`'s advice for one scene (default: all that no player or script can notice)",
                    [&o](int number) { o.advice = static_cast<std::size_t>(number); })
            .fixKinds("--with", o.fixKinds.with, "Also makes the edits of this kind that a script could notice")
            .fixKinds("--only", o.fixKinds.only, "Makes no other kind of edit")
            .fixKinds("--skip", o.fixKinds.skip, "Makes no edit of this kind")
            .toggle("--json", o.json, "Prints the summary as JSON")
            .file("--html", o.html, "Writes the page of `compare` for the edits")
            .toggle("--dry-run", o.dryRun, "Prints a unified diff and writes nothing")
            .running();
    });
    command("tree", runTree, "List the nodes, with the paths that a state needs",
            [&o](Flags flags) { flags.scene().toggle("--json", o.json, "Prints JSON").loading(); });
    command("compare", runCompare, "Show how scenes differ from a git revision or another folder", [&o](Flags flags) {
        flags.earlierVersionAndScenes()
            .choice("--fail-on", {"draw-calls", "pixels", "none"},
                    "Fails on more draw calls (default), on any changed picture too, or on nothing",
                    [&o](std::size_t i) {
                        o.failsOnPixels = i == 1;
                        o.onlyReports = i == 2;
                    })
            .value("--slack", "N|N%", "How many more draw calls a scene may have (default 0)",
                   [&o](const std::string& text) { o.slack = parseAllowance(text); })
            .tolerance()
            .running()
            .suite();
    });
    command("gallery", runGallery, "Show every screen on one page, with its cost and warnings", [&o](Flags flags) {
        flags.scenes().requiredFile("--html", o.html, "The page to write").running().manyScenes();
    });
    command("record", runRecord, "Play a web build in a browser, and write its screens as states",
            [](Flags flags) { flags.recording(); });
    command("check", runCheck, "Compare scenes with draw-call budgets, without GL", [&o](Flags flags) {
        flags.scenes()
            .number("--max-draw-calls", 0, Flags::anyCount, "A budget for every scene",
                    [&o](int max) { o.flags.budget.caps["drawCalls"].max = max; })
            .value("--max-texture-bytes", "SIZE", "A budget for every scene's textures, such as 20MB",
                   [&o](const std::string& text) { o.flags.budget.caps["textureBytes"].max = parseByteLimit(text); })
            .value("--baseline", "FILE", "Fails on a rise over this file",
                   [&o](const std::string& text) { o.baseline = nonEmpty(text); })
            .toggle("--update", o.update, "Rewrites the baseline")
            .turnOn("--allow-skipped", o.flags.allowSkipped, "Accepts scenes with nodes that cannot be drawn")
            .running()
            .suite();
    });
    command("test", runTest, "Compare scenes with golden images and statistics", [&o](Flags flags) {
        flags.scenes()
            .value("--golden", "DIR", "The folder of the goldens",
                   [&o](const std::string& text) { o.goldenDir = nonEmpty(text); })
            .toggle("--update", o.update, "Rewrites the goldens that fail")
            .toggle("--prune", o.prune, "Removes orphaned goldens")
            .tolerance()
            .running()
            .suite();
    });
    command("diff", runDiff, "Compare two images as `test` does", [&o](Flags flags) {
        flags.paths("IMAGE", 2, "The expected image, then the actual one")
            .file("-o,--output", o.output, "Writes a picture of the difference")
            .tolerance();
    });
    command("convert", runConvert, "Write an editor's scene as a scene .json", [&o](Flags flags) {
        flags.paths("SCENE", 1, "A .scene, .fire, .prefab, .csb or .csd, or a state .json")
            .requiredFile("-o,--output", o.output, "The scene to write")
            .frame()
            .loading();
    });
    command("report", runReport, "Join the results of shards into one verdict",
            [](Flags flags) { flags.paths("RESULTS", Flags::anyPaths, "Files that --results wrote").reports(); });
    command("doctor", runDoctor, "Say which back ends work, and which browser was found", [](Flags /*flags*/) {});
}

/// CLI11 would say only that it did not expect it.
void refuseUnknownWord(const CLI::App& app, std::span<const char* const> words) {
    const bool hasCommand = !app.get_subcommands().empty();
    for (const std::string_view whole : words) {
        const std::string_view word = whole.substr(0, whole.find('='));
        if (word == "--") return;
        const bool isFlag = word.starts_with("--");
        if (hasCommand && !isFlag) continue;
        std::vector<std::string> known;
        if (isFlag) {
            const CLI::App& owner = hasCommand ? *app.get_subcommands()[0] : app;
            for (const CLI::Option* option : owner.get_options()) known.push_back(option->get_name());
        } else {
            for (const CLI::App* command : app.get_subcommands({})) known.push_back(command->get_name());
        }
        if (std::ranges::count(known, word) == 0)
            throw InputError((isFlag ? "no option " : "no command ") + inQuotes(word) +
                             didYouMean(word, std::vector<std::string_view>(known.begin(), known.end())));
    }
}

/// A command line that is refused is a run that ends early too.
void removeReportsNamedIn(const CLI::App& app) {
    for (const CLI::App* command : app.get_subcommands()) {
        for (const char* flag : {"--results", "--junit", "--markdown", "--html"}) {
            const CLI::Option* option = command->get_option_no_throw(flag);
            if (option != nullptr) std::ranges::for_each(option->results(), removeIfOlderReport);
        }
    }
}

}  // namespace

Subcommand parseArguments(int argc, const char* const* argv, Options& options) {
    CLI::App app(
        "Renders Cocos2d-x and Cocos Creator scenes, and counts their draw calls, with no engine, display or GPU.",
        "quadshot");
    app.set_version_flag("--version", "quadshot " QUADSHOT_VERSION);
    app.require_subcommand(1);
    app.get_formatter()->column_width(32);
    Subcommand chosen = nullptr;
    declareCommands(app, options, chosen);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        print(text.str());
        return nullptr;
    } catch (const InputError&) {
        removeReportsNamedIn(app);
        throw;
    } catch (const CLI::ParseError& error) {
        removeReportsNamedIn(app);
        refuseUnknownWord(app, std::span(argv, static_cast<std::size_t>(argc)).subspan(1));
        const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands()[0]->get_name() + " ";
        throw InputError(std::string(error.what()) + "; see quadshot " + command + "--help");
    }
    options.repeatedFlags = flagsToRepeat(*app.get_subcommands()[0]);
    return chosen;
}

}  // namespace quadshot::cli
