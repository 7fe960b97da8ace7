#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "core/base/json.h"
#include "core/check/folded_lines.h"
#include "core/report/html.h"

namespace quadshot {

/// The style and the script are files of core/report/pages.
struct HtmlPage {
    std::string_view title;
    std::string_view style;
    std::string_view script;
    Html body;
};

/// Writes one file that needs no other. It has the style and the scripts that all pages share, too.
std::string writePage(const HtmlPage& page);

/// Gives the element that a page's script reads its data from.
Html dataElement(const Json& data);

/// Gives the buttons that zoom.js works.
Html zoomControls();

/// Gives a command line with a button that copies it.
Html copyableCommand(std::string_view label, std::string_view command);

/// Gives as many of the lines as fit in that many bytes, and a count of the rest. A line that is in `folded` can be
/// opened.
Html lineList(std::span<const std::string> lines, std::size_t maxBytes, const FoldedLines& folded = {});

/// Shows the "subtrees" of summarizeCost(), each with a bar for its share of the draw calls.
Html subtreeTable(const Json& cost, std::size_t maxRows);

}  // namespace quadshot
