#include "core/report/cost_tables.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "core/analysis/explanation.h"
#include "core/base/text.h"
#include "core/report/html_page.h"

namespace quadshot {
namespace {

Html drawRows(const Json& cost, int first, int end, std::string_view tag = "tr") {
    const Json::Array& draws = cost["draws"].items();
    Html rows;
    for (int i = std::max(first, 0); i < std::min(end, static_cast<int>(draws.size())); ++i) {
        const Json& draw = draws[static_cast<std::size_t>(i)];
        rows += element(
            tag, element("td.number", std::to_string(i + 1)) +
                     element("td.number", std::to_string(draw["vertices"].integer())) +
                     element("td", element("code", draw["node"].text()) + element("div.faint", draw["why"].text())));
    }
    return rows;
}

Html foldedDrawRows(const Json& cost, int count) {
    Html rows;
    int next = 0;
    for (const Json& repeat : cost["repeats"].items()) {
        // The numbers come from a file, so they are kept within the list.
        const int first = std::clamp(repeat["first"].integer(), next, count);
        const int period = std::clamp(repeat["period"].integer(), 0, count - first);
        const int times = std::clamp(repeat["times"].integer(), 0, (count - first) / std::max(period, 1));
        rows += drawRows(cost, next, first) + drawRows(cost, first, first + period, "tr.repeated");
        next = first + period * times;
        rows += element("tr.repeated", element("td", {{"colspan", "3"}},
                                               element("b", fmt::format("× {}, up to draw {}", times, next))));
    }
    return rows + drawRows(cost, next, count);
}

Html drawTable(const Html& rows) {
    return element("table.draws", element("tr", element("th.number", "Draw") + element("th.number", "Vertices") +
                                                    element("th", "First node, and why it began")) +
                                      rows);
}

Html titledTable(const std::string& title, const Html& table) {
    return table.empty() ? Html()
                         : element("section", element("h3", title) + element("div.scroll", {{"tabindex", "0"}}, table));
}

/// For each of the subtrees, it gives those right below it, in their order. One more entry has those at the top.
std::vector<std::vector<std::size_t>> nestSubtrees(std::span<const Json> subtrees) {
    std::map<std::string, std::size_t> byPattern;
    for (std::size_t i = 0; i < subtrees.size(); ++i) byPattern.emplace(withoutIndices(subtrees[i]["path"].text()), i);
    std::vector<std::vector<std::size_t>> below(subtrees.size() + 1);
    for (std::size_t i = 0; i < subtrees.size(); ++i) {
        std::string path = withoutIndices(subtrees[i]["path"].text());
        auto parent = byPattern.end();
        while (parent == byPattern.end() && path.find('/') != std::string::npos) {
            path.resize(path.rfind('/'));
            parent = byPattern.find(path);
        }
        below[parent == byPattern.end() ? subtrees.size() : parent->second].push_back(i);
    }
    return below;
}

}  // namespace

Html writeSeparateSubtrees(const Json& cost, std::size_t maxRows) {
    const std::span<const Json> subtrees = cost["subtrees"].items();
    const std::vector<std::vector<std::size_t>> below = nestSubtrees(subtrees);
    const auto drawsOf = [&](std::size_t i) { return subtrees[i]["drawCalls"].number(); };
    // The subtrees are in falling order, so the lowest indices are the rows.
    std::vector<std::size_t> rows = below.back();
    // A row gives way to its parts if one has nearly all its draws, or if they have most and there is room for more.
    const auto givesWay = [&](std::size_t row) {
        double parts = 0;
        for (const std::size_t part : below[row]) parts += drawsOf(part);
        return !below[row].empty() &&
               (3 * drawsOf(below[row][0]) >= 2 * drawsOf(row) || (rows.size() < maxRows && 2 * parts > drawsOf(row)));
    };
    for (auto row = std::ranges::find_if(rows, givesWay); row != rows.end();
         row = std::ranges::find_if(rows, givesWay)) {
        const std::vector<std::size_t>& parts = below[*row];
        rows.insert(rows.erase(row), parts.begin(), parts.end());
        std::ranges::sort(rows);
    }
    return subtreeTable(Json::Object{{"drawCalls", cost["drawCalls"]},
                                     {"subtrees", Json::arrayOf(rows, [&](std::size_t i) { return subtrees[i]; })}},
                        maxRows);
}

Html writeCostTables(const Json& cost, std::size_t maxBytes) {
    const auto listed = static_cast<int>(cost["draws"].items().size());
    if (listed == 0) return {};
    const int drawCalls = cost["drawCalls"].integer();
    const int frame = cost["frame"].integer();
    const std::string title = (listed < drawCalls ? fmt::format("The first {} of ", listed) : "") +
                              counted(static_cast<std::size_t>(drawCalls), "draw call") +
                              (frame != 0 ? fmt::format(" in frame {}", frame) : "");
    const Html subtrees = titledTable("Subtrees", subtreeTable(cost, SIZE_MAX));
    const Html folded = drawTable(foldedDrawRows(cost, listed));
    const Html unfolded = cost["repeats"].items().empty()
                              ? Html()
                              : element("details.unfolded", element("summary", "Every draw, with no folding") +
                                                                drawTable(drawRows(cost, 0, listed)));
    for (const Html& draws : {folded + unfolded, folded, Html()}) {
        if (Html tables = element("div.cost", titledTable(title, draws) + subtrees); tables.size() <= maxBytes)
            return tables;
    }
    return {};
}

}  // namespace quadshot
