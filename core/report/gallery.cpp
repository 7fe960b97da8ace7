#include "core/report/gallery.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "core/base/byte_units.h"
#include "core/base/text.h"
#include "core/report/cost_tables.h"
#include "core/report/html_page.h"
#include "core/report/studio_pairs.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

std::size_t countOf(const CaseResult& result, Severity severity) {
    return static_cast<std::size_t>(std::ranges::count(result.warnings, severity, &Diagnostic::severity));
}

/// One card shows this.
struct GalleryScreen {
    const CaseResult* shown = nullptr;
    /// It is the screen's .csd, or its .csb if only the .csd opens. Most screens have none.
    const CaseResult* otherForm = nullptr;

    bool isRecording() const { return shown->cost["isRecording"].boolean(); }

    template <typename Count>
    std::size_t total(Count count) const {
        return count(*shown) + (otherForm != nullptr ? count(*otherForm) : 0);
    }
    std::size_t errors() const {
        return total([](const CaseResult& form) { return form.findings.size(); });
    }
    std::size_t skipped() const {
        return total([](const CaseResult& form) { return static_cast<std::size_t>(form.cost["skipped"].integer()); });
    }
    std::size_t count(Severity severity) const {
        return total([&](const CaseResult& form) { return countOf(form, severity); });
    }
};

/// Recordings come first, as they show what a player sees. Then the most draw calls do.
std::vector<GalleryScreen> galleryScreens(const SuiteResult& suite) {
    const std::map<const CaseResult*, const CaseResult*> sources = findStudioSources(suite.cases);
    std::set<const CaseResult*> paired;
    for (const auto& [published, source] : sources) paired.insert(source);
    std::vector<GalleryScreen> screens;
    for (const CaseResult& result : suite.cases) {
        if (paired.contains(&result)) continue;
        GalleryScreen& screen = screens.emplace_back(GalleryScreen{&result});
        const auto source = sources.find(&result);
        if (source == sources.end()) continue;
        screen.otherForm = source->second;
        if (result.isBad() && !source->second->isBad()) std::swap(screen.shown, screen.otherForm);
    }
    std::ranges::stable_sort(screens, std::greater{}, [](const GalleryScreen& screen) {
        return std::pair(screen.isRecording(), screen.shown->drawCalls);
    });
    return screens;
}

Html galleryPicture(const CaseResult& result) {
    if (result.pictures.empty() || result.pictures[0].actual.empty())
        return element("div.picture",
                       element("p.bad", result.findings.empty() ? "" : shortened(result.findings[0].message)));
    const auto image = [](const std::string& file) {
        return element("img.checker", {{"alt", ""}, {"loading", "lazy"}, {"src", Html::ofMarkup(imageUrl(file))}}, {});
    };
    const Pictures& pictures = result.pictures[0];
    if (pictures.expected.empty()) return element("div.picture", image(pictures.actual));
    const auto figure = [&](const std::string& file, const std::string& caption) {
        return element("figure", image(file) + element("figcaption", caption));
    };
    const Json& size = result.cost["size"];
    return element(size.at(0).number() > 1.3 * size.at(1).number() ? "div.picture.pair.wide" : "div.picture.pair",
                   figure(pictures.actual, "quadshot") + figure(pictures.expected, "engine"));
}

bool differsFromEngine(const CaseResult& result) {
    const Json& engine = result.cost["recorded"];
    return !engine.isNull() && !engine["matches"].boolean();
}

Html engineVerdict(const CaseResult& result) {
    const Json& engine = result.cost["recorded"];
    if (engine.isNull()) return {};
    return element(differsFromEngine(result) ? "p.engine.bad" : "p.engine.good", engine["verdict"].text());
}

Html galleryName(const GalleryScreen& screen) {
    const CaseResult& result = *screen.shown;
    const Html otherForm =
        screen.otherForm == nullptr
            ? Html()
            : " " + element("span.badge.faint", screen.otherForm->file.ends_with(".csd") ? "+ .csd" : "+ .csb");
    // A case's suffix may hold a node's path, so the folder ends where the file's does.
    const std::size_t nameStart = std::min(result.file.rfind('/') + 1, result.name.size());
    return element("h2", element("span.name", result.name.substr(nameStart)) + otherForm) +
           element("p.folder.faint", result.name.substr(0, nameStart));
}

Html countWithoutAtlas(const Json& cost) {
    const Json& count = cost["drawCallsWithoutDynamicAtlas"];
    if (count.isNull()) return {};
    return element("p.faint", fmt::format("{} without the dynamic atlas", count.integer()));
}

Html galleryCost(const CaseResult& result, std::size_t maxDrawCalls) {
    const Json& cost = result.cost;
    if (cost.isNull()) return {};
    const auto fact = [](std::string_view name, const std::string& value) {
        return element("div", element("dt", name) + element("dd", value));
    };
    const double share =
        static_cast<double>(result.drawCalls) / static_cast<double>(std::max<std::size_t>(maxDrawCalls, 1));
    return element("p.draw-calls", {{"style", fmt::format("--share:{:.3f}", share)}},
                   element("b", std::to_string(result.drawCalls)) +
                       (result.drawCalls == 1 ? " draw call" : " draw calls")) +
           countWithoutAtlas(cost) + engineVerdict(result) +
           element("dl.facts", fact("Vertices", std::to_string(cost["vertices"].integer())) +
                                   fact("Textures", inByteUnits(cost["textureBytes"].number())) +
                                   fact("Overdraw", fmt::format("{:.1f}×", cost["overdraw"].number())));
}

Html galleryFindings(const CaseResult& result, const std::string& explainCommand) {
    constexpr std::size_t maxListBytes = 20'000;
    constexpr std::size_t maxSubtrees = 5;
    std::vector<std::string> lines = describeFindings(result);
    std::ranges::move(describeWarnings(result.warnings), std::back_inserter(lines));
    if (!result.cost.has("size")) return lineList(lines, maxListBytes);
    const Json& size = result.cost["size"];
    const Html toDebugger = element("h3", "Open it in the frame debugger") +
                            element("p.faint",
                                    "Run this where you made the gallery, and open frame.html. It has the reason for "
                                    "each draw call, and advice.") +
                            copyableCommand("", explainCommand + " --html frame.html");
    return element("section.to-debugger", toDebugger) + writeSeparateSubtrees(result.cost, maxSubtrees) +
           lineList(lines, maxListBytes) +
           element("p.faint", fmt::format("{} × {}, frame {}", size.at(0).integer(), size.at(1).integer(),
                                          result.cost["frame"].integer()));
}

class GalleryWriter {
public:
    GalleryWriter(const SuiteResult& suite, std::span<const std::string> explainCommands)
        : suite_(suite), explainCommands_(explainCommands) {
        for (const CaseResult& result : suite.cases) maxDrawCalls_ = std::max(maxDrawCalls_, result.drawCalls);
    }

    Html cards() const {
        Html recordings;
        Html others;
        for (const GalleryScreen& screen : galleryScreens(suite_))
            (screen.isRecording() ? recordings : others) += card(screen);
        if (recordings.empty() || others.empty()) return recordings + others;
        return element("h2.heading", "Recordings") + recordings + element("h2.heading", "Other screens") + others;
    }

private:
    Html findings(const CaseResult& result) const {
        return galleryFindings(result, explainCommands_[static_cast<std::size_t>(&result - suite_.cases.data())]);
    }

    Html otherForm(const GalleryScreen& screen) const {
        if (screen.otherForm == nullptr) return {};
        const CaseResult& form = *screen.otherForm;
        const auto pictureOf = [](const CaseResult& each) {
            return each.pictures.empty() ? "" : each.pictures[0].actual;
        };
        const bool looksDifferent = !form.isBad() && pictureOf(form) != pictureOf(*screen.shown);
        return element("section.other-form",
                       element("h3", form.name) +
                           (form.isBad() ? Html() : element("p", counted(form.drawCalls, "draw call"))) +
                           (looksDifferent ? galleryPicture(form) : Html()) + findings(form));
    }

    /// The rest of what is known is behind a line of badges.
    Html details(const GalleryScreen& screen) const {
        Html badges;
        const auto addBadge = [&](std::string_view tag, std::size_t count, std::string_view noun) {
            if (count > 0) badges += element(tag, counted(count, noun)) + " ";
        };
        addBadge("span.badge.bad", screen.errors(), "error");
        addBadge("span.badge.warned", screen.skipped(), "skipped node");
        addBadge("span.badge.warned", screen.count(Severity::Warning), "warning");
        addBadge("span.badge", screen.count(Severity::Note), "note");
        return element("details", element("summary", badges.empty() ? element("span.faint", "No warnings") : badges) +
                                      element("div.more", findings(*screen.shown) + otherForm(screen)));
    }

    Html card(const GalleryScreen& screen) const {
        const CaseResult& result = *screen.shown;
        HtmlAttributes keys{{"data-name", result.name},
                            {"data-recording", screen.isRecording() ? "1" : "0"},
                            {"data-draws", std::to_string(result.drawCalls)},
                            {"data-warnings", std::to_string(screen.count(Severity::Warning))},
                            {"data-errors", std::to_string(screen.errors())},
                            {"data-skipped", std::to_string(screen.skipped())},
                            {"data-differs", differsFromEngine(result) ? "1" : "0"}};
        for (const auto& [attribute, key] :
             {std::pair("data-vertices", "vertices"), std::pair("data-memory", "textureBytes"),
              std::pair("data-overdraw", "overdraw")})
            keys.emplace_back(attribute, fmt::format("{}", result.cost[key].number()));
        if (screen.otherForm != nullptr) keys.emplace_back("data-other-name", screen.otherForm->name);
        return element(
            "article.card.screen", keys,
            galleryPicture(result) +
                element("div.caption", galleryName(screen) + galleryCost(result, maxDrawCalls_) + details(screen)));
    }

    const SuiteResult& suite_;
    std::span<const std::string> explainCommands_;
    std::size_t maxDrawCalls_ = 0;
};

}  // namespace

std::string summarizeGallery(const SuiteResult& suite) {
    const std::vector<GalleryScreen> screens = galleryScreens(suite);
    const auto errors = std::ranges::count_if(screens, [](const GalleryScreen& screen) { return screen.errors() > 0; });
    const auto warned =
        std::ranges::count_if(screens, [](const GalleryScreen& screen) { return screen.count(Severity::Warning) > 0; });
    std::string text = counted(screens.size(), "screen");
    if (warned > 0) text += fmt::format(", {} with warnings", warned);
    if (const auto unlike = std::ranges::count_if(suite.cases, differsFromEngine); unlike > 0)
        text += fmt::format(", {} unlike the engine", unlike);
    if (errors > 0) text += fmt::format(", {} with errors", errors);
    return text + suite.platformClause();
}

std::string writeGallery(const SuiteResult& suite, std::span<const std::string> explainCommands) {
    constexpr std::string_view markup =
#include "embedded/gallery.html"
        ;
    const Html cards = GalleryWriter(suite, explainCommands).cards();
    return writePage({.title = "quadshot gallery",
                      .style =
#include "embedded/gallery.css"
                          ,
                      .script =
#include "embedded/gallery.js"
                          , .body = fillSlots(markup, {{"summary", summarizeGallery(suite)}, {"cards", cards}})});
}

}  // namespace quadshot
