#include "core/report/gallery.h"

#include <algorithm>
#include <iterator>
#include <numeric>
#include <vector>

#include <fmt/format.h>

#include "core/base/byte_units.h"
#include "core/base/text.h"
#include "core/report/html_page.h"
#include "core/report/suite_reports.h"
#include "core/report/warning_digest.h"

namespace quadshot {
namespace {

std::size_t countOf(const CaseResult& result, Severity severity) {
    return static_cast<std::size_t>(std::ranges::count(result.warnings, severity, &Diagnostic::severity));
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

Html galleryName(const CaseResult& result) {
    // A case's suffix may hold a node's path, so the folder ends where the file's does.
    const std::size_t nameStart = std::min(result.file.rfind('/') + 1, result.name.size());
    return element("h2", element("span.name", result.name.substr(nameStart))) +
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

/// The rest of what is known, behind a line of badges.
Html galleryDetails(const CaseResult& result, const std::string& explainCommand) {
    constexpr std::size_t maxListBytes = 20'000;
    constexpr std::size_t maxSubtrees = 5;
    Html badges;
    const auto addBadge = [&](std::string_view tag, std::size_t count, std::string_view noun) {
        if (count > 0) badges += element(tag, counted(count, noun)) + " ";
    };
    addBadge("span.badge.bad", result.findings.size(), "error");
    addBadge("span.badge.warned", static_cast<std::size_t>(result.cost["skipped"].integer()), "skipped node");
    addBadge("span.badge.warned", countOf(result, Severity::Warning), "warning");
    addBadge("span.badge", countOf(result, Severity::Note), "note");

    std::vector<std::string> lines = describeFindings(result);
    std::ranges::move(describeWarnings(result.warnings), std::back_inserter(lines));
    Html more = lineList(lines, maxListBytes) + subtreeTable(result.cost, maxSubtrees);
    if (result.cost.has("size")) {
        const Json& size = result.cost["size"];
        more = element("p.faint", fmt::format("{} × {}, frame {}", size.at(0).integer(), size.at(1).integer(),
                                              result.cost["frame"].integer())) +
               more + copyableCommand("For reasons and advice", explainCommand);
    }
    return element("details", element("summary", badges.empty() ? element("span.faint", "No warnings") : badges) +
                                  element("div.more", more));
}

Html galleryCard(const CaseResult& result, const std::string& explainCommand, std::size_t maxDrawCalls) {
    HtmlAttributes keys{{"data-name", result.name},
                        {"data-draws", std::to_string(result.drawCalls)},
                        {"data-warnings", std::to_string(countOf(result, Severity::Warning))},
                        {"data-errors", std::to_string(result.findings.size())},
                        {"data-differs", differsFromEngine(result) ? "1" : "0"}};
    for (const auto& [attribute, key] :
         {std::pair("data-vertices", "vertices"), std::pair("data-memory", "textureBytes"),
          std::pair("data-overdraw", "overdraw"), std::pair("data-skipped", "skipped")})
        keys.emplace_back(attribute, fmt::format("{}", result.cost[key].number()));
    return element(
        "article.card.screen", keys,
        galleryPicture(result) + element("div.caption", galleryName(result) + galleryCost(result, maxDrawCalls) +
                                                            galleryDetails(result, explainCommand)));
}

}  // namespace

std::string summarizeGallery(const SuiteResult& suite) {
    const auto errors = static_cast<std::size_t>(std::ranges::count_if(suite.cases, &CaseResult::isBad));
    const auto warned = std::ranges::count_if(
        suite.cases, [](const CaseResult& result) { return countOf(result, Severity::Warning) > 0; });
    std::string text = counted(suite.cases.size(), "screen");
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
    std::vector<std::size_t> order(suite.cases.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) { return suite.cases[i].drawCalls; });
    Html cards;
    for (const std::size_t i : order)
        cards += galleryCard(suite.cases[i], explainCommands[i], suite.cases[order[0]].drawCalls);
    return writePage({.title = "quadshot gallery",
                      .style =
#include "embedded/gallery.css"
                          ,
                      .script =
#include "embedded/gallery.js"
                          , .body = fillSlots(markup, {{"summary", summarizeGallery(suite)}, {"cards", cards}})});
}

}  // namespace quadshot
