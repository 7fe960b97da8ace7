#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace quadshot {

/// For a line that ends a list early, such as "and 3 more", it has what the line stands for.
/// A log prints only the line, and a page can unfold it.
using FoldedLines = std::map<std::string, std::vector<std::string>>;

/// Adds to what the line stands for. Past 10,000 items, the rest is only counted.
void foldUnder(const std::string& line, std::vector<std::string> items, FoldedLines& folded);

/// Keeps the first `maxLines`, and folds the rest under one more line that counts them.
void foldAfter(std::size_t maxLines, std::vector<std::string>& lines, FoldedLines& folded);

/// Gives the lead with the first `maxNamed` of the names, and folds the rest under that line.
std::string foldIntoLine(const std::string& lead, std::size_t maxNamed, std::vector<std::string> names,
                         FoldedLines& folded);

}  // namespace quadshot
