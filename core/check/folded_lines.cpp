#include "core/check/folded_lines.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "core/base/text.h"

namespace quadshot {
namespace {

/// Gives the lines that it took off.
std::vector<std::string> cutAfter(std::size_t maxLines, std::vector<std::string>& lines) {
    if (lines.size() <= maxLines) return {};
    std::vector<std::string> rest(std::make_move_iterator(lines.begin() + static_cast<std::ptrdiff_t>(maxLines)),
                                  std::make_move_iterator(lines.end()));
    lines.resize(maxLines);
    lines.push_back(fmt::format("and {} more", rest.size()));
    return rest;
}

}  // namespace

void foldUnder(const std::string& line, std::vector<std::string> items, FoldedLines& folded) {
    constexpr std::size_t maxItems = 10'000;
    cutAfter(maxItems, items);
    if (!items.empty()) std::ranges::move(items, std::back_inserter(folded[line]));
}

void foldAfter(std::size_t maxLines, std::vector<std::string>& lines, FoldedLines& folded) {
    std::vector<std::string> rest = cutAfter(maxLines, lines);
    if (!rest.empty()) foldUnder(lines.back(), std::move(rest), folded);
}

std::string foldIntoLine(const std::string& lead, std::size_t maxNamed, std::vector<std::string> names,
                         FoldedLines& folded) {
    std::vector<std::string> rest = cutAfter(maxNamed, names);
    std::string line = lead + joined(names, ", ");
    foldUnder(line, std::move(rest), folded);
    return line;
}

}  // namespace quadshot
