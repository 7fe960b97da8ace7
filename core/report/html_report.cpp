#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <iterator>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/base/text.h"
#include "core/report/cost_tables.h"
#include "core/report/film_player.h"
#include "core/report/html_page.h"
#include "core/report/picture_viewer.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

/// The page stays under 25 MB. Each part has its own room, so that it cannot crowd out another.
namespace pageRoom {
constexpr std::size_t allCases = 22'000'000;
constexpr std::size_t headings = 8'000'000;
constexpr std::size_t findings = 4'000'000;
constexpr std::size_t costsBesidePictures = 4'000'000;
constexpr std::size_t films = 8'000'000;
constexpr std::size_t drawnThere = 2'000'000;
constexpr std::size_t suiteList = 500'000;
/// This room is for the markup around one case, and its remarks.
constexpr std::size_t aroundCase = 250;
}  // namespace pageRoom

constexpr std::size_t maxGauges = 4;

enum class CaseGroup : std::uint8_t { Failures, Changes, Others };

CaseGroup groupOf(const CaseResult& result) {
    if (result.isBad()) return CaseGroup::Failures;
    return result.comparison && !result.isAsBefore() ? CaseGroup::Changes : CaseGroup::Others;
}

const Film* filmOf(const CaseResult& result) {
    return result.comparison && result.comparison->film ? &*result.comparison->film : nullptr;
}

Html verdictBadge(const CaseResult& result) {
    if (result.isBad()) return element("span.verdict.bad", nameOf(result.verdict));
    if (result.comparison)
        return element(groupOf(result) == CaseGroup::Changes ? "span.verdict.changed" : "span.verdict.faint",
                       describeOutcome(result));
    return element(result.verdict == Verdict::Passed ? "span.verdict.good" : "span.verdict.warned",
                   nameOf(result.verdict));
}

Html describeCountChange(const CaseComparison& comparison, const CaseResult& result) {
    const std::size_t now = result.drawCalls;
    if (!comparison.wasDrawn)
        return comparison.drawCallsBefore ? "had " + counted(*comparison.drawCallsBefore, "draw call") : "";
    const std::size_t before = comparison.drawCallsBefore.value_or(now);
    if (before == now) return counted(now, "draw call");
    const std::string change = fmt::format("{} → {}", before, counted(now, "draw call"));
    if (now > before) return element("b.bad", change);
    if (comparison.hasLoss) return element("b.warned", change) + element("span", "but something is missing");
    return element(result.isBad() ? "b" : "b.good", change);
}

/// A gauge is red only if it is a cause of the failure, and green only in a case that passed.
Html gauge(const Measure& measure, const CaseResult& result, std::string_view command) {
    const bool isChecked = command != "test" || measure.source != "budget";
    const bool isBroken = measure.source == "golden" ? measure.value != measure.limit : measure.value > measure.limit;
    std::string tag = "span.gauge";
    if (isChecked && isBroken && result.isBad()) tag += ".bad";
    const bool mayBeLoss = measure.source == "baseline" && measure.value < measure.limit &&
                           std::ranges::count(result.warnings, Warning::Skipped, &Diagnostic::kind) > 0;
    if (isChecked && !isBroken && !result.isBad() && !mayBeLoss) tag += ".good";
    const double end = std::max({measure.value, measure.limit, 1.0});
    const std::string shares = fmt::format("--value:{:.3f};--limit:{:.3f}", measure.value / end, measure.limit / end);
    const std::string text = fmt::format("{} {} / {} {}{}", shortened(measure.subject), measure.value, measure.source,
                                         measure.limit, !isChecked && isBroken ? " (only check enforces it)" : "");
    return element(tag, element("span", text) + element("i", {{"style", shares}}, {}));
}

Html describeCounts(const CaseResult& result, std::string_view command) {
    if (result.comparison) return element("span.counts", describeCountChange(*result.comparison, result));
    std::vector<Measure> measures = result.measures;
    std::stable_partition(measures.begin(), measures.end(),
                          [](const Measure& measure) { return measure.value > measure.limit; });
    Html counts;
    for (const Measure& measure : std::span(measures).first(std::min(measures.size(), maxGauges)))
        counts += gauge(measure, result, command);
    if (measures.size() > maxGauges) counts += element("span", fmt::format("and {} more", measures.size() - maxGauges));
    if (measures.empty() && !result.isBad()) counts = counted(result.drawCalls, "draw call");
    return element("span.counts", counts);
}

/// The heading has room for only a few.
Html allGauges(const CaseResult& result, std::string_view command, std::size_t maxBytes) {
    if (result.measures.size() <= maxGauges) return {};
    Html gauges;
    for (const Measure& measure : result.measures) gauges += gauge(measure, result, command);
    const Html all =
        element("details.gauges", element("summary", fmt::format("All {} limits", result.measures.size())) +
                                      element("div.counts", gauges));
    return all.size() <= maxBytes ? all : Html();
}

/// Gives what shows while the case is closed.
Html caseHeading(const CaseResult& result, std::string_view command) {
    Html title = element("span.name", shortened(result.name));
    const auto warnings =
        static_cast<std::size_t>(std::ranges::count(result.warnings, Severity::Warning, &Diagnostic::severity));
    if (result.comparison && result.isBad() && result.comparison->change == Change::Added)
        title += " " + element("span.badge.changed", nameOf(Change::Added));
    if (result.comparison && !result.comparison->renamedFrom.empty())
        title += " " + element("span.faint", "renamed from " + shortened(result.comparison->renamedFrom));
    if (warnings > 0) title += " " + element("span.badge.warned", counted(warnings, "warning"));
    const auto addHeadline = [&](const std::string& first, std::size_t count) {
        title +=
            element("span.headline", shortened(first) + (count > 1 ? fmt::format(" (and {} more)", count - 1) : ""));
    };
    if (!result.findings.empty()) addHeadline(result.findings[0].message, result.findings.size());
    if (result.comparison && !result.comparison->lines.empty())
        addHeadline(result.comparison->lines[0], result.comparison->lines.size());
    return verdictBadge(result) + element("span.title", title) + describeCounts(result, command);
}

Html caseFindings(const CaseResult& result, std::size_t maxBytes) {
    Html rest;
    if (result.comparison && !result.comparison->lines.empty())
        rest +=
            element("div.finding.changes", lineList(result.comparison->lines, maxBytes / 4, result.comparison->folded));
    if (!result.accept.empty()) rest += copyableCommand("To accept", result.accept);
    // A real scene may have dozens, which would push its pictures out of sight.
    constexpr std::size_t maxWarnings = 4;
    std::vector<std::string> warnings = describeWarnings(result.warnings);
    FoldedLines folded;
    foldAfter(maxWarnings, warnings, folded);
    if (!warnings.empty()) rest += element("div.finding.warned", lineList(warnings, maxBytes / 4, folded));

    Html html;
    for (std::size_t i = 0; i < result.findings.size(); ++i) {
        const Finding& finding = result.findings[i];
        const std::string line = describe(Diagnostic{Severity::Error, finding.location, finding.message, finding.kind});
        const Html next =
            element("div.finding", element("p", line) + lineList(finding.details, maxBytes / 3, finding.folded));
        if (html.size() + next.size() + rest.size() + pageRoom::aroundCase > maxBytes) {
            html += element("p.faint", counted(result.findings.size() - i, "more finding") + " did not fit.");
            break;
        }
        html += next;
    }
    html += rest;
    return html.size() <= maxBytes ? html : Html();
}

Html foldedList(std::string_view id, const std::string& title, std::span<const std::string> lines, bool isOpen,
                const FoldedLines& folded = {}) {
    HtmlAttributes attributes{{"id", id}};
    if (isOpen) attributes.emplace_back("open", "");
    return element("details.card.notes", attributes,
                   element("summary", title) +
                       element("div.scroll", {{"tabindex", "0"}}, lineList(lines, pageRoom::suiteList, folded)));
}

/// Gives the first few of each name, and folds the others.
std::vector<std::string> listWarnings(const SuiteResult& suite, FoldedLines& folded) {
    constexpr std::size_t maxOfOneName = 5;
    std::map<std::pair<Severity, std::optional<Warning>>, std::vector<std::string>, std::greater<>> byName;
    for (const Diagnostic& warning : distinctWarnings(suite))
        byName[{warning.severity, warning.kind}].push_back(describe(warning));
    std::vector<std::string> lines;
    for (auto& [name, all] : byName) {
        const auto rest = all.begin() + static_cast<std::ptrdiff_t>(std::min(all.size(), maxOfOneName));
        lines.insert(lines.end(), all.begin(), rest);
        if (rest == all.end()) continue;
        const auto count = static_cast<std::size_t>(all.end() - rest);
        lines.push_back("and " + counted(count, fmt::format("more {}", nameOf(name.first))) +
                        (name.second ? fmt::format(" [{}]", nameOf(*name.second)) : ""));
        foldUnder(lines.back(), {rest, all.end()}, folded);
    }
    return lines;
}

class HtmlReport {
public:
    explicit HtmlReport(const SuiteResult& suite) : suite_(suite), cases_(suite.worstFirst()) {
        std::ranges::stable_sort(cases_, {}, groupOf);
        addHeadings();
        addFindings();
        addCosts();
        addFilms();
        addPictures();
    }

    Html body() const {
        constexpr std::string_view markup =
#include "embedded/report.html"
            ;
        const bool hasPassed = suite_.verdict() < Verdict::Failed;
        const std::size_t leftOut = cases_.size() - rows_.size();
        return fillSlots(
            markup,
            {{"command", shortened(suite_.against.empty() ? suite_.command : suite_.command + " " + suite_.against)},
             {"verdict",
              element(hasPassed ? "span.verdict.good" : "span.verdict.bad", hasPassed ? "passed" : "failed")},
             {"summary", suite_.summary()},
             {"settings", settings()},
             {"failures", group("Failures", CaseGroup::Failures)},
             {"accept", acceptAll()},
             {"changes", group("Changes", CaseGroup::Changes)},
             {"notes", notes(hasPassed)},
             {"others", group(notableCount() == 0 ? "Scenes" : "Other scenes", CaseGroup::Others)},
             {"leftOut", leftOut > 0 ? counted(leftOut, "more scene") + " did not fit on the page." : ""}});
    }

private:
    struct Row {
        const CaseResult* result = nullptr;
        Html heading;
        Html findings{};
        Html costs{};
        Html film{};
        Html pictures{};
        Html thumbnails{};
    };

    std::ptrdiff_t notableCount() const {
        return std::ranges::count_if(cases_,
                                     [](const CaseResult& result) { return groupOf(result) != CaseGroup::Others; });
    }

    std::size_t room() const {
        return pageRoom::allCases - used_;
    }

    void addHeadings() {
        for (const CaseResult& result : cases_) {
            Html heading = caseHeading(result, suite_.command);
            const std::size_t bytes = heading.size() + pageRoom::aroundCase;
            if (used_ + bytes > pageRoom::headings) break;
            used_ += bytes;
            rows_.push_back({&result, std::move(heading)});
        }
    }

    /// A case may take a quarter of what is left, so that a huge one leaves room for the next.
    template <typename Write>
    void addToEach(Html Row::*part, std::size_t bytes, Write write) {
        for (Row& row : rows_) {
            row.*part = write(*row.result, bytes / 4);
            bytes -= (row.*part).size();
            used_ += (row.*part).size();
        }
    }

    void addFindings() {
        addToEach(&Row::findings, pageRoom::findings, [&](const CaseResult& result, std::size_t bytes) {
            const Html findings = caseFindings(result, bytes);
            return findings + allGauges(result, suite_.command, bytes - findings.size());
        });
    }

    void addCosts() {
        const bool hasPictures =
            std::ranges::any_of(cases_, [](const CaseResult& result) { return !result.pictures.empty(); });
        addToEach(&Row::costs, hasPictures ? pageRoom::costsBesidePictures : room(),
                  [](const CaseResult& result, std::size_t bytes) { return writeCostTables(result.cost, bytes); });
    }

    void addFilms() {
        const std::size_t end = used_ + std::min(pageRoom::films, room() / 2);
        for (Row& row : rows_) {
            const Film* film = filmOf(*row.result);
            if (film == nullptr) continue;
            Html player = writeFilmPlayer(*film);
            if (used_ + player.size() > end) continue;
            used_ += player.size();
            row.film = std::move(player);
        }
    }

    void addPictures() {
        std::vector<const Pictures*> frames;
        for (const Row& row : rows_) {
            for (const Pictures& frame : row.result->pictures) frames.push_back(&frame);
        }
        const VersionNames names = suite_.against.empty() ? VersionNames{.expected = "Golden", .actual = "Actual"}
                                                          : VersionNames{.expected = "Before", .actual = "After"};
        std::size_t listBytes = std::min(pageRoom::drawnThere, room() / 8);
        const std::vector<ShownFrame> shown = writePictureViewers(frames, names, room() - listBytes);
        auto next = shown.begin();
        for (Row& row : rows_) {
            for (const Pictures& pictures : row.result->pictures) {
                const ShownFrame& frame = *next++;
                if (row.thumbnails.empty()) row.thumbnails = frame.thumbnails;
                const Html nodes = frame.viewer.empty() ? Html() : writeDrawnThere(pictures, listBytes / 4);
                listBytes -= nodes.size();
                row.pictures += frame.viewer + nodes;
            }
        }
    }

    static Html bodyOf(const Row& row) {
        const CaseResult& result = *row.result;
        const bool lacksSome = (row.findings.empty() && !result.findings.empty()) ||
                               (row.film.empty() && filmOf(result) != nullptr) ||
                               (row.pictures.empty() && !result.pictures.empty()) ||
                               (row.costs.empty() && !result.cost["draws"].items().empty());
        Html body = row.findings + row.film + row.pictures + row.costs;
        if (lacksSome) body += element("p.faint", "More did not fit on the page. Run this scene by itself to see all.");
        if (body.empty())
            body = element("p.faint", result.comparison && !result.comparison->wasDrawn
                                          ? "It was not drawn."
                                          : fmt::format("Took {:.2f} seconds.", result.seconds));
        return element("div.body", body);
    }

    Html group(std::string_view title, CaseGroup which) const {
        const auto belongs = [&](const Row& row) { return groupOf(*row.result) == which; };
        if (std::ranges::none_of(rows_, belongs)) return {};
        // Several cases begin closed, so that the page opens on their list.
        HtmlAttributes attributes;
        if (which != CaseGroup::Others && notableCount() == 1) attributes.emplace_back("open", "");
        Html list;
        for (const Row& row : rows_) {
            if (!belongs(row)) continue;
            const Html thumbnails = row.thumbnails.empty() ? Html() : element("span.thumbnails", row.thumbnails);
            list += element("details.case", attributes, element("summary", row.heading + thumbnails) + bodyOf(row));
        }
        return element(which == CaseGroup::Others ? "section.group" : "section.group.notable",
                       element("h2", title) + element("div.card", list));
    }

    Html acceptAll() const {
        const auto failures = std::ranges::count_if(cases_, &CaseResult::isBad);
        const auto acceptable =
            std::ranges::count_if(cases_, [](const CaseResult& result) { return !result.accept.empty(); });
        if (acceptable < 2 || suite_.accept.size() > pageRoom::suiteList / 8) return {};
        return copyableCommand(acceptable == failures
                                   ? "To accept all"
                                   : fmt::format("To accept {} of the {} failures", acceptable, failures),
                               suite_.accept);
    }

    Html settings() const {
        std::vector<std::string> lines;
        std::ranges::transform(suite_.settingsChanges, std::back_inserter(lines), printable);
        return lines.empty() ? Html() : foldedList("settings", "The settings changed", lines, true);
    }

    Html notes(bool hasPassed) const {
        Html html;
        FoldedLines folded;
        const std::vector<std::string> warnings = listWarnings(suite_, folded);
        if (!warnings.empty())
            html += foldedList("warnings", "Warnings and notes", warnings, hasPassed && notableCount() == 0, folded);
        if (const std::vector<std::string> lines = describeCoverage(suite_); !lines.empty())
            html += foldedList("coverage", lines.back(), std::span(lines).first(lines.size() - 1), false);
        return html;
    }

    const SuiteResult& suite_;
    std::vector<CaseResult> cases_;
    /// These are the rows of the first cases.
    std::vector<Row> rows_;
    std::size_t used_ = 0;
};

}  // namespace

std::string writeHtmlReport(const SuiteResult& suite) {
    return writePage({.title = "quadshot report",
                      .style =
#include "embedded/report.css"
                          ,
                      .script =
#include "embedded/film.js"
#include "embedded/report.js"
                          , .body = HtmlReport(suite).body()});
}

}  // namespace quadshot
