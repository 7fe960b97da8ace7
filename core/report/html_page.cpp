#include "core/report/html_page.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// A page from a file can load no module, so the modules are joined into one.
std::string withoutImports(std::string_view modules) {
    std::string script;
    for (const std::string_view line : split(modules, '\n')) {
        if (!line.starts_with("import ")) script.append(line).push_back('\n');
    }
    return script;
}

}  // namespace

std::string writePage(const HtmlPage& page) {
    constexpr std::string_view shell =
#include "embedded/page.html"
        ;
    const std::string sharedStyle =
#include "embedded/page.css"
#include "embedded/zoom.css"
        ;
    const std::string sharedScript =
#include "embedded/page.js"
#include "embedded/zoom.js"
        ;
    return fillSlots(shell, {{"title", page.title},
                             {"style", Html::ofMarkup(sharedStyle + std::string(page.style))},
                             {"body", page.body},
                             {"script", Html::ofMarkup(withoutImports(sharedScript + std::string(page.script)))}})
        .markup();
}

Html dataElement(const Json& data) {
    // With no "<" in it, nothing in the data can end its element.
    std::string json = replaced(toCompactText(data), "<", "\\u003c");
    return element("script", {{"id", "data"}, {"type", "application/json"}}, Html::ofMarkup(std::move(json)));
}

Html zoomControls() {
    return element("div.segments.zoom", {{"role", "group"}, {"aria-label", "Zoom"}},
                   element("button", {{"data-zoom", "out"}, {"aria-label", "Zoom out"}}, "−") +
                       element("button", {{"data-zoom", "fit"}, {"title", "Fit the picture"}}, "Fit") +
                       element("button", {{"data-zoom", "in"}, {"aria-label", "Zoom in"}}, "+"));
}

Html copyableCommand(std::string_view label, std::string_view command) {
    return element("div.command", (label.empty() ? Html() : element("span.faint", label)) + element("code", command) +
                                      element("button.copy.needs-script", "Copy"));
}

Html lineList(std::span<const std::string> lines, std::size_t maxBytes, const FoldedLines& folded) {
    Html items;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const auto rest = folded.find(lines[i]);
        // What is folded leaves half of the room to the lines after it.
        const Html item =
            rest == folded.end()
                ? element("li", lines[i])
                : element("li", element("details.rest", element("summary", lines[i]) +
                                                            lineList(rest->second, (maxBytes - items.size()) / 2)));
        if (items.size() + item.size() > maxBytes) {
            items += element("li.faint", counted(lines.size() - i, "more line") + " did not fit");
            break;
        }
        items += item;
    }
    return items.empty() ? Html() : element("ul.lines", items);
}

Html subtreeTable(const Json& cost, std::size_t maxRows) {
    const std::span<const Json> subtrees = cost["subtrees"].items();
    if (subtrees.empty()) return {};
    Html rows =
        element("tr", element("th.number", "Draws") + element("th.number", "Vertices") + element("th", "Subtree"));
    for (const Json& subtree : subtrees.first(std::min(subtrees.size(), maxRows))) {
        const int drawCalls = subtree["drawCalls"].integer();
        const int alike = subtree["alike"].integer();
        const std::string share = fmt::format("--share:{:.3f}", drawCalls / std::max(1.0, cost["drawCalls"].number()));
        rows += element(
            "tr", element("td.number", std::to_string(drawCalls)) +
                      element("td.number", std::to_string(subtree["vertices"].integer())) +
                      element("td.share", {{"style", share}},
                              element("code", subtree["path"].text()) +
                                  (alike > 0 ? element("span.faint", fmt::format(" and {} like it", alike)) : Html())));
    }
    return element("table.subtrees", rows);
}

}  // namespace quadshot
