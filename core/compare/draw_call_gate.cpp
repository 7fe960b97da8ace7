#include "core/compare/draw_call_gate.h"

#include <algorithm>
#include <functional>
#include <iterator>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/check/clip_frames.h"
#include "core/compare/frame_comparison.h"
#include "core/compare/hidden_panels.h"
#include "core/ui/node_pattern.h"

namespace quadshot {
namespace {

/// This is one version of a case, ready to be loaded.
struct GateSide {
    Loader& loader;
    const Config& config;
    Path file;
    Settings flags;
    bool countsClips = true;

    GateSide showing(const std::string& path, bool startsClip) const {
        GateSide shown = *this;
        shown.flags.shown = {ui::NodePattern::literal(path)};
        shown.countsClips = startsClip;
        // The loader then reads the scene's files once for all its panels.
        shown.flags.hidden = true;
        return shown;
    }
    LoadedScene load(Diagnostics& diagnostics) const { return loader.load(file, flags, config, diagnostics); }
};

struct CountedFrame {
    int frame = 0;
    std::size_t drawCalls = 0;
};

struct CountedSide {
    /// These are the frames that are drawn, in order.
    std::vector<CountedFrame> shown{};
    CountedFrame worst{};
    std::optional<double> budget{};
    std::optional<bool> hidden{};
    std::shared_ptr<const ui::Document> document{};
    int lastClipFrame = 0;
};

struct CountedRise {
    CountedFrame before;
    CountedFrame now;

    std::size_t size() const { return now.drawCalls - before.drawCalls; }
};

class DrawCallGate {
public:
    DrawCallGate(GateSide before, GateSide now, FrameNumbers frames, const GateOptions& options)
        : before_(std::move(before)), now_(std::move(now)), frames_(std::move(frames)), options_(options) {}

    DrawCallChanges run() {
        const CountedSide before = count(before_);
        const CountedSide now = count(now_);
        changes_ = {before.worst.drawCalls, now.worst.drawCalls};
        changes_.lastClipFrame = std::max(before.lastClipFrame, now.lastClipFrame);
        // A budget that this change has added or raised allows nothing.
        if (before.budget && now.budget) budget_ = std::min(*before.budget, *now.budget);

        const std::vector<CountedRise> rises = findRises(before, now);
        const std::optional<CountedRise> refused = firstRefused(rises);
        if (refused) changes_.rises.push_back(describe(*refused, before_, now_, ""));
        if (before.worst.drawCalls != now.worst.drawCalls && (peaksInClip(before) || peaksInClip(now)))
            changes_.lines.push_back(fmt::format("the most expensive frame: {} -> {}", before.worst.drawCalls,
                                                 counted(now.worst.drawCalls, "draw call")));
        if (!refused && !rises.empty()) changes_.lines.push_back(describeAllowance(rises[0]));

        // With "hidden", each panel is a case of its own.
        const bool hasPanelCases = before.hidden.value_or(false) && now.hidden.value_or(false);
        const bool isTurnedOff = !before.hidden.value_or(true) && !now.hidden.value_or(true);
        if (before.document && now.document && now_.flags.shown.empty() && !hasPanelCases && !isTurnedOff)
            judgePanels(before, now, refused ? refused->size() : 0);
        return std::move(changes_);
    }

private:
    CountedSide count(const GateSide& side) const {
        Diagnostics discarded;
        LoadedScene scene = side.load(discarded);
        scene.director.takesShortCuts = options_.takesShortCuts;
        std::map<int, std::size_t> counts;
        for (const int number : frames_) counts[scene.frameOfGolden(number)] = 0;
        const FrameNumbers ofClips = side.countsClips ? framesOfClips(scene) : FrameNumbers{};
        for (const int number : ofClips) counts[number] = 0;
        CountedSide found{.hidden = scene.settings.hidden, .document = scene.document};
        if (!ofClips.empty()) found.lastClipFrame = ofClips.back();
        for (auto& [number, drawCalls] : counts) {
            drawCalls = scene.director.advanceTo(number).list.draws.size();
            if (drawCalls > found.worst.drawCalls) found.worst = {number, drawCalls};
        }
        for (const int number : frames_)
            found.shown.push_back({scene.frameOfGolden(number), counts[scene.frameOfGolden(number)]});
        if (const auto cap = scene.settings.budget.caps.find("drawCalls"); cap != scene.settings.budget.caps.end())
            found.budget = cap->second.max;
        return found;
    }

    static bool peaksInClip(const CountedSide& side) {
        return std::ranges::count(side.shown, side.worst.drawCalls, &CountedFrame::drawCalls) == 0;
    }

    static std::vector<CountedRise> findRises(const CountedSide& before, const CountedSide& now) {
        std::vector<CountedRise> rises;
        for (std::size_t i = 0; i < now.shown.size(); ++i) rises.push_back({before.shown[i], now.shown[i]});
        rises.push_back({before.worst, now.worst});
        std::erase_if(rises, [](const CountedRise& each) { return each.now.drawCalls <= each.before.drawCalls; });
        return rises;
    }

    bool isWithinBudget(const CountedRise& rise) const { return static_cast<double>(rise.now.drawCalls) <= budget_; }

    std::optional<CountedRise> firstRefused(const std::vector<CountedRise>& rises) const {
        for (const CountedRise& rise : rises) {
            const double slack = options_.slack.outOf(static_cast<double>(rise.before.drawCalls));
            if (!isWithinBudget(rise) && static_cast<double>(rise.size()) > slack) return rise;
        }
        return std::nullopt;
    }

    std::string describeAllowance(const CountedRise& rise) const {
        return fmt::format("the rise of {} is within {}", counted(rise.size(), "draw call"),
                           isWithinBudget(rise) ? fmt::format("the budget of {}", budget_) : "the slack");
    }

    /// A director cannot go back, so both versions are loaded again.
    Finding describe(const CountedRise& rise, const GateSide& earlierSide, const GateSide& side,
                     const std::string& lead) const {
        Diagnostics discarded;
        LoadedScene before = earlierSide.load(discarded);
        LoadedScene now = side.load(discarded);
        before.director.advanceTo(rise.before.frame);
        now.director.advanceTo(rise.now.frame);
        const bool isUsual = rise.now.frame == now.frameOfGolden(0);
        Finding finding = describeRise(before, now, lead + (isUsual ? "" : fmt::format("frame {}: ", rise.now.frame)));
        if (budget_ >= 0) finding.message += fmt::format(", over the budget of {}", budget_);
        return finding;
    }

    /// A panel that rose by no more than `told` would only repeat the scene's own finding.
    void judgePanels(const CountedSide& closedBefore, const CountedSide& closed, std::size_t told) {
        std::multimap<std::size_t, std::pair<HiddenPanel, CountedRise>, std::greater<>> refusals;
        for (const HiddenPanel& panel : pairHiddenPanels(*closedBefore.document, *closed.document)) {
            CountedSide before;
            try {
                before = count(before_.showing(panel.pathBefore, panel.startsClip));
            } catch (const InputError&) {
                continue;  // An old fault is not this change's.
            }
            const CountedSide now = count(now_.showing(panel.path, panel.startsClip));
            const std::optional<CountedRise> refused = firstRefused(findRises(before, now));
            if (refused && refused->size() > told) refusals.emplace(refused->size(), std::pair(panel, *refused));
            const bool followsScene = now.worst.drawCalls + closedBefore.shown[0].drawCalls ==
                                      before.worst.drawCalls + closed.shown[0].drawCalls;
            if (!followsScene && before.worst.drawCalls != now.worst.drawCalls)
                changes_.lines.push_back(fmt::format("with {} shown: {} -> {}", shortened(panel.path),
                                                     before.worst.drawCalls,
                                                     counted(now.worst.drawCalls, "draw call")));
        }
        constexpr std::size_t maxFindings = 5;
        std::vector<std::string> toldPanels;
        for (const auto& [size, refusal] : refusals) {
            if (changes_.rises.size() == maxFindings) break;
            const auto& [panel, rise] = refusal;
            // Showing a node shows its ancestors too, so it would repeat the rise of one that is told already.
            const std::string& path = panel.path;
            if (std::ranges::any_of(toldPanels, [&](const std::string& above) { return path.starts_with(above); }))
                continue;
            toldPanels.push_back(path + '/');
            changes_.rises.push_back(describe(rise, before_.showing(panel.pathBefore, panel.startsClip),
                                              now_.showing(panel.path, panel.startsClip),
                                              "with " + shortened(panel.path) + " shown: "));
        }
    }

    GateSide before_;
    GateSide now_;
    FrameNumbers frames_;
    const GateOptions& options_;
    /// It is negative if there is none.
    double budget_ = -1;
    DrawCallChanges changes_;
};

/// The later quadshot.json still says where the files are, as the change may have moved them.
Config withEarlierSettings(const Case& before, const Case& now) {
    Config config = *now.config;
    config.defaults = before.config->settingsFor(before.entryPath);
    config.defaults.resourceRoot = now.config->settingsFor(now.entryPath).resourceRoot;
    config.entries.clear();
    config.matches.clear();
    config.matchGlobs = {};
    config.scripts = before.config->scripts;
    config.textKeys = before.config->textKeys;
    config.scripts.insert(now.config->scripts.begin(), now.config->scripts.end());
    config.languages.insert(before.config->languages.begin(), before.config->languages.end());
    return config;
}

}  // namespace

DrawCallChanges judgeDrawCalls(const Case& before, const Case& now, Versions& versions, const GateOptions& options) {
    FrameNumbers frames;
    std::ranges::set_union(*now.goldenFrames, *before.goldenFrames, std::back_inserter(frames));
    return DrawCallGate({versions.before, *before.config, before.file, before.flags},
                        {versions.now, *now.config, now.file, now.flags}, std::move(frames), options)
        .run();
}

std::vector<Finding> findRisesWithEarlierSettings(const Case& before, const Case& now, Versions& versions,
                                                  const GateOptions& options) {
    if (before.error || now.error) return {};
    Config config = withEarlierSettings(before, now);
    const auto judge = [&](const Settings& flags) {
        return DrawCallGate({versions.before, *before.config, before.file, before.flags},
                            {versions.now, config, now.file, flags}, *before.goldenFrames, options)
            .run()
            .rises;
    };
    std::vector<Finding> rises;
    try {
        rises = judge(before.flags);
    } catch (const InputError&) {
        // The earlier settings name a node or a file that has gone. The later names stand in, and the rest still holds.
        const Settings later = now.config->settingsFor(now.entryPath);
        config.defaults.shown = later.shown;
        config.defaults.nodeBudgets = later.nodeBudgets;
        if (config.defaults.layered) config.defaults.layered = later.layered;
        config.defaults.language = later.language;
        config.languages = now.config->languages;
        try {
            rises = judge(now.flags);
        } catch (const InputError& error) {
            rises = {{std::string("the scene cannot be counted: ") + error.what(), {now.file.string()}}};
        }
    }
    for (Finding& rise : rises) rise.message = "with the earlier settings, " + rise.message;
    return rises;
}

}  // namespace quadshot
